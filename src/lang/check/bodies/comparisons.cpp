#include <algorithm>

#include "lang/check/bodies/calls.h"

namespace apsis::lang {
namespace {

Operation operation_of(TokenKind symbol) {
  return static_cast<Operation>(static_cast<int>(Operation::equal) + static_cast<int>(symbol) -
                                static_cast<int>(TokenKind::equal));
}

bool holds_function(const Context& context, TypeId id) {
  return context.program.types.mentions(id, TypeKind::function);
}

ExpressionId call_trait(Frame& frame, std::string_view trait, ExpressionId left, ExpressionId right,
                        const Span& span) {
  const std::vector<FunctionId>& methods =
      frame.context.program.traits[{frame.context.core(trait)}].methods;
  return methods.empty() ? frame.failed(span)
                         : frame.call(methods[0], {frame.type_of(left)}, {left, right}, span);
}

ExpressionId negated_if(Frame& frame, bool negates, ExpressionId value) {
  return negates ? frame.operation(Operation::invert, {value}, frame.span_of(value)) : value;
}

bool is_bare_variant(Frame& frame, ExpressionId value) {
  const TypeId type = frame.type_of(value);
  const Record* const record = frame.context.record(type);
  return frame[value].form == Form::make && frame[value].operands.empty() && record != nullptr &&
         record->is_enum &&
         (frame.context.is(type, frame.context.program.option) ||
          !has_own_implementation(frame.context.program, type, {frame.context.core("Equal")}));
}

ExpressionId test_equality(Frame& frame, ExpressionId left, ExpressionId right, const Span& span) {
  if (is_bare_variant(frame, left)) {
    std::swap(left, right);
  }
  if (is_bare_variant(frame, right)) {
    return frame.add(Form::is_variant, bool_type, span, {left}, frame[right].id);
  }
  if (holds_function(frame.context, frame.type_of(left))) {
    frame.error(span, "functions cannot be compared");
  }
  return call_trait(frame, "Equal", left, right, span);
}

void report_unordered(Frame& frame, TypeId type, const Span& span) {
  const std::string name = frame.context.name(type);
  Diagnostic& diagnostic = frame.error(span, "`{}` has no order", name);
  if (frame.context[type].kind == TypeKind::generic) {
    diagnostic.help(fmt::format("give it a bound, as in `<{}: Ordered>`", name));
  } else if (const Record* const record = frame.context.record(type);
             record != nullptr && record->module == frame.scope.module) {
    diagnostic.help(fmt::format("`impl Ordered for {} {{}}` orders it field by field", name));
  }
}

}  // namespace

bool is_comparison(TokenKind symbol) {
  return symbol >= TokenKind::equal && symbol <= TokenKind::greater_equal;
}

std::pair<ExpressionId, ExpressionId> check_compared(Frame& frame, Syntax comparison) {
  const Context& context = frame.context;
  const TokenKind symbol = comparison.token().kind;
  const auto [left, right] =
      check_operands(frame, comparison[0], comparison[1], symbol, unknown_type);
  const TypeId one = frame.type_of(left);
  const TypeId other = frame.type_of(right);
  // `none < 1` would hide a missing value.
  if (one == other || symbol <= TokenKind::not_equal || context.has_error(one) ||
      context.has_error(other) || one == never_type || other == never_type) {
    if (fits(context, other, one)) {
      return {left, coerce(frame, right, one)};
    }
    if (fits(context, one, other)) {
      return {coerce(frame, left, other), right};
    }
  }
  Diagnostic& diagnostic = frame.error(comparison.token_span(), "cannot compare `{}` with `{}`",
                                       context.name(one), context.name(other));
  if (context[one].is_number() && context[other].is_number()) {
    diagnostic.help(fmt::format("convert one side, with `{}(...)`",
                                context.name(context[other].is_real() ? other : one)));
  } else if (fits(context, one, other) || fits(context, other, one)) {
    diagnostic.help(
        "one side may be `none`: use `if let`, or give a value for that case with `??`");
  }
  return {frame.failed(comparison[0].span()), frame.failed(comparison[1].span())};
}

ExpressionId compare(Frame& frame, TokenKind symbol, ExpressionId left, ExpressionId right,
                     const Span& span) {
  const Context& context = frame.context;
  if (frame.has_error(left) || frame.has_error(right)) {
    return frame.add(Form::error, bool_type, span);
  }
  if (frame.diverges(left) || frame.diverges(right)) {
    return frame.block({left, right}, span);
  }
  const TypeId type = frame.type_of(left);
  const bool is_equality = symbol <= TokenKind::not_equal;
  if (implements(context.program, type, {context.core("Number")}) ||
      (type == bool_type && is_equality)) {
    return frame.operation(operation_of(symbol), {left, right}, span);
  }
  if (is_equality) {
    return negated_if(frame, symbol == TokenKind::not_equal,
                      test_equality(frame, left, right, span));
  }
  if (!implements(context.program, type, {context.core("Ordered")},
                  context.is_standard(frame.scope) ? Fallbacks::all : Fallbacks::granted)) {
    report_unordered(frame, type, span);
  }
  Expressions before;
  if (symbol == TokenKind::greater || symbol == TokenKind::less_equal) {
    left = std::exchange(right, frame.read(frame.hold(left, before), span));
  }
  const bool negates = symbol == TokenKind::less_equal || symbol == TokenKind::greater_equal;
  return frame.then(std::move(before),
                    negated_if(frame, negates, call_trait(frame, "Ordered", left, right, span)));
}

}  // namespace apsis::lang
