#pragma once

#include "lang/check/bodies/expressions.h"

namespace apsis::lang {

struct Pattern {
  enum class Kind : uint8_t {
    /// A name, or `_`.
    any,
    /// A variant of an enum, a tuple, or a `bool` as two variants.
    shape,
    value,
    range,
    either,
    /// It has been reported. Its parts declare its names.
    error,
  };

  Kind kind = Kind::any;
  TypeId type;

  /// None for a field that is left out.
  Syntax syntax;
  uint32_t variant = 0;
  std::vector<Pattern> parts;

  /// The value, or the ends of the range.
  ExpressionId low;
  ExpressionId high;
};

Pattern resolve_pattern(Frame& frame, Syntax syntax, TypeId type);

/// That of a variable or a `for`, which must fit every value.
Pattern resolve_declared(Frame& frame, Syntax syntax, TypeId type);

/// Whether it has a `mut` name.
bool lends(Syntax pattern);

/// Whether a place, which is cloned, fits it. None if all do. It may be asked once.
ExpressionId test_of(Frame& frame, const Pattern& pattern, ExpressionId place);

enum class Binder : uint8_t { let, var, pattern };

/// Declares its names, as parts of a place that is cloned.
void bind_place(Frame& frame, const Pattern& pattern, ExpressionId place, Binder binder,
                Expressions& statements);
void bind_value(Frame& frame, const Pattern& pattern, ExpressionId value, Binder binder,
                Expressions& statements);

// coverage.cpp
void require_irrefutable(Frame& frame, const Pattern& pattern, Syntax syntax);

/// Reports what no arm takes, and arms that nothing can reach.
void check_coverage(Frame& frame, std::span<const Pattern> patterns, Syntax match);

}  // namespace apsis::lang
