#pragma once

#include "lang/check/bodies/expressions.h"

// Names, members and calls.

namespace apsis::lang {

// paths.cpp
/// What a name or a dotted path stands for.
struct Meaning {
  enum class Kind : uint8_t { value, type, function, variant, symbol };

  Kind kind = Kind::value;
  ExpressionId value;

  /// Also the enum of a variant, or the type whose function it is. It may have unknown parts.
  TypeId type;
  FunctionId function;
  uint32_t variant = 0;

  /// A module, a trait, a port or a registry.
  Symbol symbol;

  /// The list of a function's own type arguments, if they are written.
  Syntax arguments;
};

Meaning resolve_path(Frame& frame, Syntax syntax, TypeId hint);
Meaning resolve_static_member(Frame& frame, const Meaning& owner, Syntax member, TypeId hint,
                              Syntax arguments);
ExpressionId value_of(Frame& frame, const Meaning& meaning, Syntax syntax, TypeId hint);

/// The index of an enum's variant, or `no_index`.
uint32_t find_variant(const Record& record, std::string_view name);
void report_unknown_variant(Frame& frame, TypeId type, Syntax name);

// members.cpp
/// None if it has none by that name. Those that the user may not see count only if `is_trusted`.
FunctionId find_method(Frame& frame, TypeId type, std::string_view name, const Span& span,
                       bool is_trusted = false);

/// What the type that it is a method of says of its generics.
std::vector<TypeId> types_for_method(Frame& frame, FunctionId method, TypeId type);

/// The index of a struct's field, or `no_index`.
uint32_t find_field(Frame& frame, TypeId type, std::string_view name);

/// A field or a property.
ExpressionId check_member(Frame& frame, ExpressionId whole, Syntax member);
void report_unknown_member(Frame& frame, TypeId type, Syntax member, std::string_view noun);

// arguments.cpp
struct Argument {
  /// One of these two. The second is for what has been checked already.
  Syntax syntax;
  ExpressionId value;

  std::string_view label;
  Span span;
  bool is_lent = false;

  /// It is lent or not as its parameter is, with no `mut` written.
  bool is_implicit = false;
};

struct Signature {
  std::string_view name;
  std::span<const Parameter> parameters;
  TypeId result;
  Bindings bindings;
  std::string_view noun = "parameter";
  bool yields_place = false;

  /// It is not all known, so the arguments' number and names are not faulted.
  bool is_damaged = false;
};

/// Matches arguments to parameters, works out the generics, and makes an expression of that form.
ExpressionId apply(Frame& frame, Signature signature, std::vector<Argument> arguments, Form form,
                   uint32_t id, TypeId hint, const Span& span);

/// Reports those that are unknown or lack a trait.
bool check_bindings(Frame& frame, std::string_view name, Bindings& bindings, const Span& span);

// calls.cpp
ExpressionId check_call(Frame& frame, Syntax syntax, TypeId hint);

/// `member` is the `member` node that `call` calls, and `types` the list after it, if any.
ExpressionId check_method_call(Frame& frame, ExpressionId receiver, Syntax member, Syntax types,
                               Syntax call, TypeId hint);

/// For the methods that syntax stands for. None if there is no such method.
ExpressionId call_method(Frame& frame, ExpressionId receiver, std::string_view name,
                         std::vector<Argument> arguments, const Span& span);
Argument argument_of(Frame& frame, ExpressionId value);

ExpressionId call_function(Frame& frame, const Meaning& callee, std::vector<Argument> arguments,
                           TypeId hint, const Span& span);
ExpressionId construct(Frame& frame, TypeId type, uint32_t variant, std::vector<Argument> arguments,
                       TypeId hint, const Span& span);
ExpressionId function_value(Frame& frame, const Meaning& meaning, TypeId hint, const Span& span);

// built_ins.cpp
ExpressionId check_conversion(Frame& frame, TypeId type, Syntax call);
ExpressionId check_expect(Frame& frame, Syntax call);
ExpressionId check_box(Frame& frame, TypeId type, Syntax call, TypeId hint);

}  // namespace apsis::lang
