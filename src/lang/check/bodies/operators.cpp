// Arithmetic and logic.

#include "lang/check/bodies/calls.h"

namespace apsis::lang {
namespace {

bool has_trait(const Frame& frame, TypeId type, std::string_view name) {
  const Type& given = frame.context[type];
  if (given.kind == TypeKind::generic) {
    return implements(frame.context.program, type, {frame.context.core(name)});
  }
  return name == "Number" ? given.is_number() : given.is_integer();
}

bool is_shift(TokenKind symbol) {
  return symbol == TokenKind::shift_left || symbol == TokenKind::shift_right;
}

/// Tokens and operations are in one order, but for `~`.
Operation operation_of(TokenKind symbol) {
  return static_cast<Operation>(static_cast<int>(symbol) - static_cast<int>(TokenKind::plus) -
                                static_cast<int>(is_shift(symbol)));
}
static_assert(static_cast<int>(TokenKind::caret) - static_cast<int>(TokenKind::plus) ==
              static_cast<int>(Operation::bit_xor));

FunctionId find_operator(const Frame& frame, const OperatorKey& key) {
  const auto found = frame.context.operators.find(key);
  return found == frame.context.operators.end() ? FunctionId{} : found->second;
}

std::string advice_for_operands(Frame& frame, TokenKind symbol, TypeId left, TypeId right) {
  const Context& context = frame.context;
  if (context[left].is_number() && context[right].is_number()) {
    return left == right ? "it is for integers"
                         : fmt::format("convert one side, with `{}(...)`",
                                       context.name(context[right].is_real() ? right : left));
  }
  if (context.is(left, context.program.option) || context.is(right, context.program.option)) {
    return "one side may be `none`: use `if let`, or give a value for that case with `??`";
  }
  if (left == bool_type && right == bool_type) {
    return "use `and`, `or` or `!=`";
  }
  if (context[left].kind == TypeKind::array && context[left].parts[0] == right) {
    return "to add one item, use `push`";
  }
  if (find_operator(frame, {symbol, context[left].is_number() ? float_type : left,
                            context[right].is_number() ? float_type : right})) {
    return "convert the number with `float(...)`";
  }
  if (symbol == TokenKind::plus && (left == string_type || right == string_type)) {
    return "insert values in a string, as in `\"score: {score}\"`";
  }
  if (context[left].kind == TypeKind::generic) {
    return fmt::format("give it a bound, as in `<{}: {}>`", context.name(left),
                       symbol <= TokenKind::percent ? "Number" : "Integer");
  }
  return {};
}

ExpressionId join(Frame& frame, ExpressionId left, ExpressionId right, const Span& span) {
  Expressions statements;
  const LocalId sum = frame.hold(left, statements, true);
  const ExpressionId append =
      call_method(frame, frame.read(sum, span), "append", {argument_of(frame, right)}, span);
  statements.push_back(append ? append : frame.failed(span));
  return frame.then(std::move(statements), frame.read(sum, span));
}

ExpressionId check_logic(Frame& frame, Syntax syntax) {
  const ExpressionId left = expect(frame, syntax[0], bool_type);
  const ExpressionId right = expect(frame, syntax[1], bool_type);
  const bool is_and = syntax.token().kind == TokenKind::word_and;
  const ExpressionId settled = frame.boolean(!is_and, syntax.span());
  return frame.add(Form::branch, bool_type, syntax.span(),
                   {left, is_and ? right : settled, is_and ? settled : right});
}

/// `x in a..b`, for any type of number.
ExpressionId check_between(Frame& frame, Syntax syntax, Syntax range) {
  const Span span = syntax.span();
  const auto [value, low] =
      check_operands(frame, syntax[0], range[0], TokenKind::less, unknown_type);
  const TypeId type = frame.type_of(value);
  Expressions before;
  const LocalId sought = frame.hold(value, before);
  const LocalId start = frame.hold(coerce(frame, low, type), before);
  const LocalId end = frame.hold(expect(frame, range[1], type), before);
  const size_t errors = frame.context.diagnostics.all().size();
  const ExpressionId is_above = compare(frame, TokenKind::greater_equal, frame.read(sought, span),
                                        frame.read(start, span), span);
  if (frame.context.diagnostics.all().size() > errors) {
    return is_above;
  }
  const ExpressionId is_below = compare(
      frame, range.token().kind == TokenKind::dot_dot ? TokenKind::less : TokenKind::less_equal,
      frame.read(sought, span), frame.read(end, span), span);
  return frame.then(std::move(before), frame.add(Form::branch, bool_type, span,
                                                 {is_above, is_below, frame.boolean(false, span)}));
}

ExpressionId check_membership(Frame& frame, Syntax syntax) {
  if (const Syntax range = syntax[1]; range.is(NodeKind::range) && range[0] && range[1]) {
    return check_between(frame, syntax, range);
  }
  const bool is_fixed = freedom_of(frame, syntax[0]) == Freedom::fixed;
  Expressions before;
  Argument sought{.syntax = syntax[0], .span = syntax[0].span()};
  TypeId hint = unknown_type;
  if (is_fixed) {
    const ExpressionId value = infer(frame, syntax[0]);
    hint = frame.context.array_of(frame.type_of(value));
    sought = argument_of(frame, frame.read(frame.hold(value, before), sought.span));
  }
  const ExpressionId whole =
      infer(frame, syntax[1], syntax[1].is(NodeKind::array) ? hint : unknown_type);
  const ExpressionId found = call_method(frame, whole, "contains", {sought}, syntax.span());
  if (!found) {
    frame.error(syntax[1].span(), "`in` needs something with `contains`, and `{}` has none",
                frame.name_of_type(whole));
    return frame.failed(syntax.span());
  }
  return frame.then(std::move(before), found);
}

}  // namespace

TypeId hint_beside(Frame& frame, TypeId other, TokenKind symbol, bool is_left) {
  if (is_shift(symbol)) {
    return is_left ? unknown_type : int_type;
  }
  if (frame.context[other].kind != TypeKind::record || is_comparison(symbol)) {
    return other == never_type ? unknown_type : other;
  }
  for (const TypeId number : {float_type, int_type, Types::of(TypeKind::f32)}) {
    if (find_operator(frame, {symbol, is_left ? number : other, is_left ? other : number})) {
      return number;
    }
  }
  return other;
}

std::pair<ExpressionId, ExpressionId> check_operands(Frame& frame, Syntax left, Syntax right,
                                                     TokenKind symbol, TypeId hint) {
  const TypeId wanted = without_option(frame.context, hint);
  const Freedom left_freedom = freedom_of(frame, left);
  const bool is_right_first = left_freedom != Freedom::fixed && !is_shift(symbol) &&
                              freedom_of(frame, right) < left_freedom;
  const ExpressionId first = infer(frame, is_right_first ? right : left, wanted);
  const ExpressionId second =
      infer(frame, is_right_first ? left : right,
            hint_beside(frame, frame.type_of(first), symbol, is_right_first));
  return is_right_first ? std::pair(second, first) : std::pair(first, second);
}

ExpressionId apply_arithmetic(Frame& frame, Syntax symbol, ExpressionId left, ExpressionId right) {
  const Span span = symbol.span();
  if (frame.has_error(left) || frame.has_error(right)) {
    return frame.failed(span);
  }
  if (frame.diverges(left) || frame.diverges(right)) {
    return frame.block({left, right}, span);
  }
  const TokenKind kind = symbol.token().kind;
  const TypeId type = frame.type_of(left);
  const TypeId other = frame.type_of(right);
  if (has_trait(frame, type, kind <= TokenKind::percent ? "Number" : "Integer")) {
    if (is_shift(kind) && has_trait(frame, other, "Integer")) {
      const ExpressionId count =
          other == int_type ? right : frame.add(Form::convert, int_type, span, {right});
      return frame.operation(operation_of(kind), {left, count}, span);
    }
    if (type == other) {
      return frame.operation(operation_of(kind), {left, right}, span);
    }
  }
  if (const FunctionId declared = find_operator(frame, {kind, type, other})) {
    return frame.call(declared, {}, {left, right}, span);
  }
  if (kind == TokenKind::plus && type == other &&
      (type == string_type || frame.context[type].kind == TypeKind::array)) {
    return join(frame, left, right, span);
  }
  frame
      .error(symbol.token_span(), "`{}` cannot be used on `{}` and `{}`", symbol.token_text(),
             frame.context.name(type), frame.context.name(other))
      .help(advice_for_operands(frame, kind, type, other));
  return frame.failed(span);
}

ExpressionId check_binary(Frame& frame, Syntax syntax, TypeId hint) {
  const TokenKind symbol = syntax.token().kind;
  if (symbol == TokenKind::word_and || symbol == TokenKind::word_or) {
    return check_logic(frame, syntax);
  }
  if (symbol == TokenKind::question_question) {
    return check_otherwise(frame, syntax, hint);
  }
  if (symbol == TokenKind::word_in) {
    return check_membership(frame, syntax);
  }
  if (is_comparison(symbol)) {
    const auto [left, right] = check_compared(frame, syntax);
    return compare(frame, symbol, left, right, syntax.span());
  }
  const auto [left, right] = check_operands(frame, syntax[0], syntax[1], symbol, hint);
  return apply_arithmetic(frame, syntax, left, right);
}

ExpressionId check_unary(Frame& frame, Syntax syntax, TypeId hint) {
  const TokenKind symbol = syntax.token().kind;
  const Span span = syntax.span();
  if (symbol == TokenKind::word_try) {
    return check_try(frame, syntax, hint);
  }
  if (const std::optional<Number> number = number_of(syntax)) {
    return check_number(frame, *number, hint, span);
  }
  const bool is_not = symbol == TokenKind::word_not;
  const ExpressionId operand = is_not
                                   ? expect(frame, syntax[0], bool_type)
                                   : infer(frame, syntax[0], without_option(frame.context, hint));
  const TypeId type = frame.type_of(operand);
  if (frame.has_error(operand) || frame.diverges(operand)) {
    return operand;
  }
  if (is_not || (symbol == TokenKind::tilde && has_trait(frame, type, "Integer"))) {
    return frame.operation(Operation::invert, {operand}, span);
  }
  const bool is_unsigned = frame.context[type].is_integer() && !frame.context[type].is_signed();
  if (symbol == TokenKind::minus && has_trait(frame, type, "Number") && !is_unsigned) {
    return frame.operation(Operation::negate, {operand}, span);
  }
  if (const FunctionId declared = find_operator(frame, {symbol, {}, type})) {
    return frame.call(declared, {}, {operand}, span);
  }
  frame.error(span, "`{}` cannot be used on `{}`", syntax.token_text(), frame.context.name(type))
      .help(type == bool_type ? "use `not`" : "");
  return frame.failed(span);
}

ExpressionId check_range(Frame& frame, Syntax syntax) {
  const Span span = syntax.span();
  if (!syntax[0] || !syntax[1]) {
    frame.error(span, "a range needs both its ends, except as an index");
    return frame.failed(span);
  }
  const ExpressionId start = expect(frame, syntax[0], int_type);
  ExpressionId end = expect(frame, syntax[1], int_type);
  if (syntax.token().kind == TokenKind::dot_dot_equal) {
    end = frame.operation(Operation::add, {end, frame.integer(1, span)}, span);
  }
  return frame.add(Form::make, frame.context.record_of({frame.context.core("Range")}, {}), span,
                   {start, end});
}

}  // namespace apsis::lang
