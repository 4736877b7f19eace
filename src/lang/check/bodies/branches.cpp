// `if` and `match`.

#include <array>

#include "lang/check/bodies/calls.h"
#include "lang/check/bodies/patterns.h"

namespace apsis::lang {
namespace {

bool declares(Syntax condition) {
  return condition.is(NodeKind::condition_let) || condition.is(NodeKind::conditions);
}

/// A place that patterns can look at again and again: the value's own if they lend from it.
ExpressionId subject_of(Frame& frame, ExpressionId value, bool is_lent, Expressions& statements) {
  const Span span = frame.span_of(value);
  if (!is_lent) {
    return frame.read(frame.hold(value, statements), span);
  }
  return require_mutable(frame, value) ? pin(frame, value, statements)
                                       : frame.read(frame.hold(value, statements, true), span);
}

/// `if let mut x = map[key]`
void lend_from_map(Frame& frame, Syntax syntax, ExpressionId lookup, uint32_t label,
                   Expressions& statements) {
  const Span span = frame.span_of(lookup);
  const Expressions operands = frame[lookup].operands;
  hoist_operands(frame, operands[0], statements);
  const LocalId key = frame.hold(operands[1], statements);
  const ExpressionId map = subject_of(frame, operands[0], true, statements);
  const auto call = [&](std::string_view name, ExpressionId argument) {
    const ExpressionId made =
        call_method(frame, frame.clone(map), name, {argument_of(frame, argument)}, span);
    return made ? made : frame.failed(span);
  };
  const LocalId cursor = frame.hold(call("find", frame.read(key, span)), statements);
  statements.push_back(
      frame.leave_unless(frame.operation(Operation::greater_equal,
                                         {frame.read(cursor, span), frame.integer(0, span)}, span),
                         label));
  ExpressionId value = call("value_at", frame.read(cursor, span));
  const Pattern pattern = resolve_pattern(frame, syntax, frame.type_of(value));
  if (pattern.kind != Pattern::Kind::any) {
    value = pin(frame, value, statements);
  }
  if (const ExpressionId test = test_of(frame, pattern, value)) {
    statements.push_back(frame.leave_unless(test, label));
  }
  bind_place(frame, pattern, value, Binder::pattern, statements);
}

/// A name here is for what an optional or a `Result` holds.
Pattern resolve_unwrapping(Frame& frame, Syntax syntax, TypeId type) {
  const Context& context = frame.context;
  const bool is_option = context.is(type, context.program.option);
  const bool is_result = context.is(type, context.program.result);
  if ((syntax.is(NodeKind::name_pattern) && (is_option || is_result)) ||
      (syntax.is(NodeKind::tuple_pattern) && is_result)) {
    return {Pattern::Kind::shape,
            type,
            syntax,
            is_option ? 1U : 0U,
            {resolve_pattern(frame, syntax, context[type].parts[0])}};
  }
  return resolve_pattern(frame, syntax, type);
}

void check_let(Frame& frame, Syntax syntax, uint32_t label, Expressions& statements) {
  const ExpressionId value = infer(frame, syntax[1]);
  const bool is_lent = lends(syntax[0]);
  if (is_lent && frame.lookups.contains(value) && syntax[0].token_text() != "Some" &&
      frame.context.is(frame.type_of(frame[value].operands[0]), frame.context.program.map)) {
    lend_from_map(frame, syntax[0], value, label, statements);
    return;
  }
  const Pattern pattern = resolve_unwrapping(frame, syntax[0], frame.type_of(value));
  const ExpressionId subject = subject_of(frame, value, is_lent, statements);
  if (const ExpressionId test = test_of(frame, pattern, subject)) {
    statements.push_back(frame.leave_unless(test, label));
  } else if (!is_lent) {
    frame
        .error(syntax[1].span(), "this is `{}`, which always has a value",
               frame.name_of_type(value))
        .help(frame[value].form == Form::item
                  ? "an index outside an array traps; `get(index)` gives an optional"
                  : "use a plain `let`");
  }
  bind_place(frame, pattern, subject, Binder::pattern, statements);
}

ExpressionId check_side(Frame& frame, Syntax syntax, TypeId hint) {
  return hint ? infer(frame, syntax, hint) : check_statement(frame, syntax);
}

/// Runs `tests`, which may leave `label`, and then leaves `end` with `value`.
ExpressionId attempt(Frame& frame, Expressions tests, uint32_t label, ExpressionId value,
                     uint32_t end) {
  const Span span = frame.span_of(value);
  tests.push_back(frame.leave(end, span, value));
  return frame.add(Form::labelled, Types::unit, span, {frame.block(std::move(tests), span)}, label);
}

/// Not counting a call, which may be there for what it does.
bool ends_in_value(Syntax block) {
  const NodeKind last = block.size() > 0 ? block[block.size() - 1].kind() : NodeKind::error;
  return last >= NodeKind::name && last <= NodeKind::closure && last != NodeKind::call &&
         last != NodeKind::unary;
}

bool lacks_else(Frame& frame, Syntax syntax, TypeId hint) {
  if (syntax[2] || !hint || hint == Types::unit || frame.context.has_error(hint) ||
      !ends_in_value(syntax[1])) {
    return false;
  }
  frame.error(syntax.token_span(), "an `if` that gives a value needs an `else`");
  return true;
}

}  // namespace

void check_condition(Frame& frame, Syntax syntax, uint32_t label, Expressions& statements) {
  if (syntax.is(NodeKind::conditions)) {
    for (const Syntax each : syntax) {
      check_condition(frame, each, label, statements);
    }
  } else if (syntax.is(NodeKind::condition_let)) {
    check_let(frame, syntax, label, statements);
  } else {
    statements.push_back(frame.leave_unless(expect(frame, syntax, bool_type), label));
  }
}

ExpressionId check_if(Frame& frame, Syntax syntax, TypeId hint) {
  const Span span = syntax.span();
  const bool is_wrong = lacks_else(frame, syntax, hint);
  const uint32_t label = frame.new_label();
  Expressions tests;
  const std::array sides{syntax[1], syntax[2]};
  Expressions values = check_alike(
      frame, std::span(sides).first(syntax[2] ? 2 : 1),
      syntax[2] && hint != Types::unit ? hint : no_value, [&](size_t side, TypeId wanted) {
        const Frame::Region region(frame);
        if (side == 0 && declares(syntax[0])) {
          check_condition(frame, syntax[0], label, tests);
        } else if (side == 0) {
          tests.push_back(expect(frame, syntax[0], bool_type));
        }
        return check_side(frame, sides[side], is_wrong ? error_type : wanted);
      });
  if (is_wrong) {
    return frame.failed(span);
  }
  if (!syntax[2]) {
    values.push_back(frame.unit(span));
  }
  const TypeId type = common_type(frame, values);
  if (!declares(syntax[0])) {
    return frame.add(Form::branch, type, span, {tests[0], values[0], values[1]});
  }
  const uint32_t end = frame.new_label();
  const ExpressionId first = attempt(frame, std::move(tests), label, values[0], end);
  return frame.add(Form::labelled, type, span, {frame.block({first, values[1]}, span)}, end);
}

ExpressionId check_match(Frame& frame, Syntax syntax, TypeId hint) {
  const Span span = syntax.span();
  const ExpressionId value = infer(frame, syntax[0]);
  std::vector<Syntax> arms;
  std::vector<Syntax> bodies;
  std::vector<Pattern> patterns;
  bool is_lent = false;
  for (uint32_t index = 1; index < syntax.size(); ++index) {
    if (const Syntax arm = syntax[index]; arm.is(NodeKind::arm)) {
      arms.push_back(arm);
      bodies.push_back(arm[2]);
      patterns.push_back(resolve_pattern(frame, arm[0], frame.type_of(value)));
      is_lent = is_lent || lends(arm[0]);
    }
  }
  if (!frame.has_error(value) && arms.size() + 1 == syntax.size()) {
    check_coverage(frame, patterns, syntax);
  }
  Expressions statements;
  const ExpressionId subject = subject_of(frame, value, is_lent, statements);
  std::vector<std::pair<uint32_t, Expressions>> tests(arms.size());
  const Expressions values = check_alike(
      frame, bodies, hint != Types::unit ? hint : no_value, [&](size_t arm, TypeId wanted) {
        const Frame::Region region(frame);
        auto& [label, own] = tests[arm];
        label = frame.new_label();
        if (const ExpressionId test = test_of(frame, patterns[arm], subject)) {
          own.push_back(frame.leave_unless(test, label));
        }
        bind_place(frame, patterns[arm], subject, Binder::pattern, own);
        if (arms[arm][1]) {
          check_condition(frame, arms[arm][1], label, own);
        }
        return check_side(frame, bodies[arm], wanted);
      });
  const uint32_t end = frame.new_label();
  for (size_t arm = 0; arm < arms.size(); ++arm) {
    statements.push_back(
        attempt(frame, std::move(tests[arm].second), tests[arm].first, values[arm], end));
  }
  statements.push_back(
      is_lent ? frame.call_core("trap", {},
                                {frame.text("a guard changed what was being matched", span)}, span)
              : frame.add(Form::unreachable, never_type, span));
  return frame.add(Form::labelled, arms.empty() ? error_type : common_type(frame, values), span,
                   {frame.block(std::move(statements), span)}, end);
}

}  // namespace apsis::lang
