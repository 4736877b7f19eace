#pragma once

#include <optional>

#include "lang/check/bodies/frame.h"

// Checking goes both ways. A `hint` is the type that the context would like, perhaps with `unknown`
// parts. It settles what literals, closures and generics leave open, but is never itself enforced.

namespace apsis::lang {

/// As a hint, says that the value is not used.
inline constexpr TypeId no_value{};

ExpressionId infer(Frame& frame, Syntax syntax, TypeId hint = unknown_type);

/// It has that type, diverges, or has been reported.
ExpressionId expect(Frame& frame, Syntax syntax, TypeId type);
ExpressionId coerce(Frame& frame, ExpressionId value, TypeId type);

/// Whether `coerce` would take it.
bool fits(const Context& context, TypeId given, TypeId wanted);

/// For when it cannot be used: reports the errors within it, but not that a type is unclear.
void check_aside(Frame& frame, Syntax syntax);

/// `T` for a `T?`, since that is accepted in its place.
TypeId without_option(const Context& context, TypeId hint);

/// How far an expression's type is up to its context. Those that care least are checked first.
enum class Freedom : uint8_t { fixed, real, integer, shapeless, closure };
Freedom freedom_of(Frame& frame, Syntax syntax);

/// Checks expressions that must have one type, such as the sides of an `if`, least free first.
/// `check(index, hint)` gives each.
Expressions check_alike(Frame& frame, std::span<const Syntax> values, TypeId hint,
                        const std::function<ExpressionId(size_t, TypeId)>& check);

/// Of the first that does not diverge.
TypeId common_type(Frame& frame, const Expressions& values);

void report_unclear_type(Frame& frame, Syntax syntax, std::string_view example);

// literals.cpp
struct Number {
  Syntax literal;
  bool is_negative = false;
};

/// If it is a number, perhaps negated, or a constant that is only that and has no type written.
std::optional<Number> number_of(Syntax syntax);
std::optional<Number> number_of(Context& context, FunctionId constant);
ExpressionId check_number(Frame& frame, const Number& number, TypeId hint, const Span& span);
ExpressionId check_literal(Frame& frame, Syntax syntax, TypeId hint);
ExpressionId check_array(Frame& frame, Syntax syntax, TypeId hint);
ExpressionId check_map(Frame& frame, Syntax syntax, TypeId hint);
ExpressionId check_tuple(Frame& frame, Syntax syntax, TypeId hint);
ExpressionId make_map(Frame& frame, TypeId type, const Expressions& keys, const Expressions& values,
                      const Span& span);

// strings.cpp
ExpressionId check_string(Frame& frame, Syntax syntax);

// operators.cpp
ExpressionId check_unary(Frame& frame, Syntax syntax, TypeId hint);
ExpressionId check_binary(Frame& frame, Syntax syntax, TypeId hint);
ExpressionId check_range(Frame& frame, Syntax syntax);

/// Checks two operands, each in the light of the other. `left` may be checked already.
std::pair<ExpressionId, ExpressionId> check_operands(Frame& frame, Syntax left, Syntax right,
                                                     TokenKind symbol, TypeId hint);
TypeId hint_beside(Frame& frame, TypeId other, TokenKind symbol, bool is_left);
ExpressionId apply_arithmetic(Frame& frame, Syntax symbol, ExpressionId left, ExpressionId right);

// comparisons.cpp
bool is_comparison(TokenKind symbol);

/// Brings both to one type.
std::pair<ExpressionId, ExpressionId> check_compared(Frame& frame, Syntax comparison);
ExpressionId compare(Frame& frame, TokenKind symbol, ExpressionId left, ExpressionId right,
                     const Span& span);

// optionals.cpp
ExpressionId check_try(Frame& frame, Syntax syntax, TypeId hint);
ExpressionId check_otherwise(Frame& frame, Syntax syntax, TypeId hint);

/// `a?.b`, or a call of that.
ExpressionId check_optional_chain(Frame& frame, Syntax member, Syntax call);

// places.cpp
ExpressionId check_index(Frame& frame, Syntax syntax);
ExpressionId check_assignment(Frame& frame, Syntax syntax);

/// Makes sure that it is a place that can be changed, or reports why not.
bool require_mutable(Frame& frame, ExpressionId place);
bool is_place_form(Frame& frame, ExpressionId id);

/// Works out the operands within a place now, so that reaching it has no effects but its calls'.
void hoist_operands(Frame& frame, ExpressionId place, Expressions& statements);

/// Gives a place that can be cloned and reached many times.
ExpressionId pin(Frame& frame, ExpressionId place, Expressions& statements);

// closures.cpp
ExpressionId check_closure(Frame& frame, Syntax syntax, TypeId hint);

// statements.cpp
/// One that `may_lack_return` is the last of its block, or an arm.
ExpressionId check_statement(Frame& frame, Syntax syntax, bool may_lack_return = true);
ExpressionId check_block(Frame& frame, Syntax syntax, TypeId hint);
ExpressionId check_jump(Frame& frame, Syntax syntax);

/// What a function gives when it ends with no value, if it may.
ExpressionId empty_result(Frame& frame, const Span& span);

// branches.cpp
ExpressionId check_if(Frame& frame, Syntax syntax, TypeId hint);
ExpressionId check_match(Frame& frame, Syntax syntax, TypeId hint);

/// Appends statements that declare its names, or leave `label` if it does not hold.
void check_condition(Frame& frame, Syntax syntax, uint32_t label, Expressions& statements);

// loops.cpp
ExpressionId check_while(Frame& frame, Syntax syntax);
ExpressionId check_for(Frame& frame, Syntax syntax);

}  // namespace apsis::lang
