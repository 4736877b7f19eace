#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lang/check/types.h"
#include "lang/source/sources.h"

// What a function does, in the small language that the checker brings all syntax down to.
//
// A place is a `local`, a call of a function that yields one, or a `field`, `payload`, `item` or
// `apart` of a place. Used as a value, it is copied. The operands within a place are worked out
// first, from left to right, and only then is it reached. Likewise a call works out all its
// arguments' values and operands, in order, before it reaches the places that it lends.

namespace apsis::lang {

using ExpressionId = Id<struct ExpressionTag>;
using LocalId = Id<struct LocalTag>;
using FunctionId = Id<struct FunctionTag>;

/// Each comment gives the `operands`, and then what `id`, `number` and `types` hold. One of type
/// `never` may stand for any value.
enum class Form : uint8_t {
  /// Only in a program with errors.
  error,

  /// An integer, or 0 or 1 for a `bool`, in `number`. Its type may be any that a `Number` can be.
  integer,
  /// The bits of a double in `number`.
  real,
  /// `id` is its index in `Program::texts`.
  text,
  /// `id` is the `LocalId`.
  local,
  /// The value of the function `id`, which is a constant. It is worked out once.
  constant,

  /// The fields of a tuple, a struct or the variant `id`, or the items of an array.
  make,
  /// The function `id` with its `types`, as a value. The operands are the values that it captures.
  closure,

  /// A tuple or struct. `id` is the field.
  field,
  /// An enum, known to hold the variant `id`. `number` is the field.
  payload,
  /// An array and an `int`. It traps outside the array.
  item,
  /// A place, which it is the same as. It traps if the loan `id` is of that very place.
  apart,
  /// An enum. Whether it holds the variant `id`.
  is_variant,

  /// One or two numbers of one type, or `bool`s. `id` is the `Operation`.
  operation,
  /// A number, made into another type. An integer that does not fit traps; a real saturates.
  convert,

  /// The arguments of the function `id` with its `types`. That of a `mut` parameter is a place.
  call,
  /// A function value, and then its arguments.
  call_value,

  /// Statements. If its type is not `()`, its value is that of the last. Its locals end with it.
  block,
  /// The first value of the local `id`. Each local has one `define` or `lend`, right inside a
  /// block.
  define,
  /// A place, which the local `id` is another name for until the block ends.
  lend,
  /// A place and a value, which is worked out after the place's operands.
  assign,
  /// A condition, and what to do if it holds and if not.
  branch,
  /// A body of type `()`, which it repeats until something leaves it.
  loop,
  /// A body of its own type, and the label `id`.
  labelled,
  /// A value for the `labelled` round it with the label `id`, which it leaves.
  leave,
  /// The function's result; a place if it yields one.
  give,
  /// What no run can come to.
  unreachable,
};

/// Those on integers trap on overflow, on division by zero and on a shift by less than 0 or more
/// than the width allows. `shift_left` drops bits, and its count is an `int`, as is
/// `shift_right`'s.
enum class Operation : uint8_t {
  add,
  subtract,
  multiply,
  divide,
  remainder,
  wrapping_add,
  wrapping_subtract,
  wrapping_multiply,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  negate,
  /// Also `not`.
  invert,
};

struct Expression {
  Form form = Form::error;
  TypeId type;
  Span span;
  uint32_t id = 0;
  uint64_t number = 0;
  std::vector<ExpressionId> operands;
  std::vector<TypeId> types;
};

struct Local {
  /// Empty if the checker made it up.
  std::string_view name;
  TypeId type;
  Span span;

  /// If not, it keeps its first value.
  bool is_mutable = false;

  /// It is a `mut` parameter, or is made by `lend`.
  bool is_loan = false;
};

/// A tree: no expression is the operand of two.
struct Body {
  /// The function's parameters come first.
  Table<LocalId, Local> locals;

  /// Those of a closure, in the order of the operands of `Form::closure`. They never change.
  std::vector<LocalId> captures;

  Table<ExpressionId, Expression> expressions;

  /// Its value is the result, unless its type is `never`. None if the function has no body.
  ExpressionId root;
};

}  // namespace apsis::lang
