#pragma once

#include "codegen/values/writer.h"

namespace apsis::codegen {

/// A `bool` is a byte, 0 or 1, and a condition is one bit.
Value to_bool(Writer& writer, Value condition);
Value to_condition(Writer& writer, Value boolean);

/// `kind` is that of `left`. `right` is null for an operation on one number.
Value operate(Writer& writer, lang::Operation operation, TypeKind kind, Value left, Value right);

Value convert(Writer& writer, Value value, TypeKind from, TypeKind to);

/// The same, but every NaN becomes one. Which NaN an operation gives differs between processors and
/// with optimisation, so this is needed wherever a real's bits can be seen.
Value with_one_nan(Writer& writer, Value value);

}  // namespace apsis::codegen
