#pragma once

#include <cstdint>

namespace apsis::lang {

/// Each comment gives the syntax, then the main token, then the children in order. A child marked
/// `?` may be none, a `[list]` is always a `list` node, and `...` is all the rest.
enum class NodeKind : uint8_t {
  /// What could not be parsed, which has been reported. It may stand for any other node.
  error,
  list,
  /// declaration...
  file,

  // Declarations. Their first child is always [attribute], and `pub` is a flag.
  /// `use a.b`, `use a.b as c`, `use a.{b, c as d}`: [attribute] [name] [import]. The names are all
  /// but the last part, which is an import.
  use,
  /// `b as c`: `b`; name?
  import,
  /// `const A: T = e`: the name; [attribute] type? value
  constant,
  /// `type A<T> = U`: the name; [attribute] [generic] type
  alias,
  /// `fn f<T>(p) -> mut R { }`, `extern fn`, `unsafe fn`, `operator +(a: A, b: B) -> R { }`: the
  /// name or operator; [attribute] [generic] [parameter] type? block?. `mut` is for the result.
  function,
  /// `struct S<T> { }`: the name; [attribute] [generic] [field or function]
  structure,
  /// `enum E<T> { }`: the name; [attribute] [generic] [variant or function]
  enumeration,
  /// `trait A: B + C { }`: the name; [attribute] [type] [function]
  trait,
  /// `impl<T> Trait for Type { }`, `impl<T> Type { }`: [attribute] [generic] type? type [function]
  implementation,
  /// `port P { }` and `bind a.P { }`: the name; [attribute] [function] and [attribute] type
  /// [function]
  port,
  binding,
  /// `open registry r: T from "f" { key: e }`: the name; [attribute] type string? [argument]
  registry,
  /// `extend a.r from "f" { key: e }`: [attribute] expression string? [argument]
  extension,
  /// `test "name" { }`: [attribute] string block
  test,

  /// `@a(e, k: e)`: the name; argument...
  attribute,
  /// `T: A + B`: the name; type...
  generic,
  /// `p: mut T = e`, `mut self`, and in a closure `mut p`: the name; type? default?
  parameter,
  /// `pub f: T = e`: the name; [attribute] type default?. In a variant's `V(T)` the main token is
  /// the type's first, and it has the flag `unnamed`.
  field,
  /// `V(f: T)`: the name; [attribute] [field]
  variant,

  // Types.
  /// `a.B<T>`: the last name; named_type? [type]
  named_type,
  /// `[T]`, `[K: V]`, `T?`, `(A, B)` and `()`: type... A type in round brackets is that type.
  array_type,
  map_type,
  optional_type,
  tuple_type,
  /// `fn(A, mut B) -> R`: [type] type?. A lent parameter's type has the flag `mut`.
  function_type,

  // Statements, which expressions also are.
  /// `let p: T = e` and `var`: that word; pattern type? value
  variable,
  /// `a = b`, `a += b`: `=` or the operator before it, which is a token of its own; target value
  assignment,
  /// `while c { }`: condition block. A condition is an expression, a `condition_let`, or several
  /// joined by `conditions`.
  while_loop,
  /// `for i, p in e { }`: pattern? pattern expression block
  for_loop,
  /// `let p = e`: pattern expression
  condition_let,
  /// `let p = e, c`: condition...
  conditions,

  // Expressions.
  /// The token itself. `self` and `Self` are names; `literal` is a number, character, `true`,
  /// `false` or `none`.
  name,
  literal,
  /// (string_text or string_insert)...
  string,
  /// The `text` token.
  string_text,
  /// `{e:.2}`: the `insert_format` token, without its colon, or else the `open_insert`; expression
  string_insert,
  /// `.Name`: the name
  dot_name,
  /// `[a, b]`, `[k: v]` and `[:]`, `(a, b)` and `()`: expression..., for a map keys and values in
  /// turn
  array,
  map,
  tuple,
  /// `(e)`: expression
  bracketed,
  /// `e.name`, `e.0`, `e?.name`: the name or number; expression
  member,
  optional_member,
  /// `e<T>` before `(` or `.`: expression [type]
  instance,
  /// `e(a)`: callee argument...
  call,
  /// `e`, `k: e`, `mut e`, `k: mut e`: the label, with the flag `labelled`; expression. The key of
  /// a registry's entry is such a label.
  argument,
  /// `e[i]`: expression index
  index,
  /// `-e`, `~e`, `not e`, `try e`: the operator; expression
  unary,
  /// Also `and`, `or`, `??` and `in`: the operator; left right
  binary,
  /// `a..b`, `a..=b`, and as an index `a..` and `..b`: the operator; expression? expression?
  range,
  /// `|p| e`, `|p: T| -> R { }`: [parameter] type? expression
  closure,
  /// `{ }`, `unsafe { }` with that flag: statement...
  block,
  /// `if c { } else { }`: condition block (block or if_else)?
  if_else,
  /// `match e { }`: expression arm...
  match,
  /// `p if c => s`: pattern expression? statement
  arm,
  /// `return e`, `break`, `continue`: that word; expression?
  jump,

  // Patterns.
  /// `x`, `mut x`, `_`: the name
  name_pattern,
  /// `1`, `-1`, `'a'`, `"a"`, `true`, `none`, `1..5`, `1..=5`: that as an expression
  value_pattern,
  /// `.V`, `a.E.V(p, f: p)`: the variant's name; named_type? [field_pattern]. It has the flag
  /// `bracketed` if there are brackets.
  variant_pattern,
  /// `p`, `f: p`: the label, with the flag `labelled`; pattern
  field_pattern,
  /// `(p, p)` and `p | p`: pattern...
  tuple_pattern,
  either_pattern,
};

enum class NodeFlag : uint8_t {
  pub,
  mut,
  external,
  unsafe,
  open,
  labelled,
  unnamed,
  bracketed,
  /// Something within it could not be parsed, or was skipped.
  damaged,
};

}  // namespace apsis::lang
