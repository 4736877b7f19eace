// Indexing, assignment, and what may be changed.

#include "lang/check/bodies/calls.h"

namespace apsis::lang {
namespace {

bool is_steady(Frame& frame, ExpressionId value) {
  const Expression& expression = frame[value];
  return expression.form <= Form::text || expression.form == Form::constant ||
         (expression.form == Form::local && !frame.body.locals[{expression.id}].is_mutable);
}

std::string advice_for_local(const Frame& frame, LocalId id) {
  const Local& local = frame.body.locals[id];
  switch (frame.origin_of(id)) {
    case Origin::variable:
      return "declare it with `var`";
    case Origin::parameter:
      return local.name == "self"
                 ? "take `mut self`"
                 : fmt::format(
                       "to change the caller's, take `{0}: mut {1}`; for a copy, write "
                       "`var {0} = {0}`",
                       local.name, frame.context.name(local.type));
    case Origin::pattern:
      return fmt::format("it is a copy; write `mut {}` to change the original", local.name);
    case Origin::captured:
      return "a closure holds copies of what it captures; give the new value as its result";
    case Origin::hidden:
      break;
  }
  return {};
}

void report_immutable(Frame& frame, ExpressionId root, const Span& span) {
  const Expression expression = frame[root];
  if (expression.form == Form::local && !frame.body.locals[{expression.id}].name.empty()) {
    const Local& local = frame.body.locals[{expression.id}];
    frame.error(span, "`{}` cannot be changed", local.name)
        .note(local.span, "it is declared here")
        .help(advice_for_local(frame, {expression.id}));
  } else if (expression.form == Form::constant) {
    frame.error(span, "`{}` is a constant, and cannot be changed", frame.text_of(root));
  } else if (frame.lookups.contains(root)) {
    const bool is_map =
        frame.context.is(frame.type_of(expression.operands[0]), frame.context.program.map);
    frame.error(span, "`{}` is a copy, and cannot be changed", frame.text_of(root))
        .help(is_map ? "the key may be missing: use `if let mut`, or `get_or_add(key, first_value)`"
                     : "");
  } else if (expression.form == Form::call && frame.context.source({expression.id}).is_property) {
    frame.error(span, "`{}` is a property, and cannot be changed",
                frame.context.source({expression.id}).syntax.token_text());
  } else {
    frame.error(span, "this is a temporary value, and cannot be changed")
        .help("keep it in a `var` first");
  }
}

/// Turns `x[i]` into `x.at(i)`, if that yields a place.
bool reach_instead(Frame& frame, ExpressionId lookup) {
  const Expressions operands = frame[lookup].operands;
  const Span span = frame.span_of(lookup);
  const FunctionId at = find_method(frame, frame.type_of(operands[0]), "at", span, true);
  if (!at || !frame.context.program[at].yields_place) {
    return false;
  }
  const ExpressionId place =
      call_method(frame, operands[0], "at", {argument_of(frame, operands[1])}, span);
  if (frame.type_of(place) != frame.type_of(lookup) && !frame.has_error(place)) {
    return false;
  }
  frame[lookup] = Expression(frame[place]);
  frame.lookups.erase(lookup);
  return true;
}

ExpressionId check_slice(Frame& frame, ExpressionId whole, Syntax range, const Span& span) {
  Expressions before;
  if (!range[1]) {
    whole = frame.read(frame.hold(whole, before), frame.span_of(whole));
  }
  const ExpressionId start = range[0] ? expect(frame, range[0], int_type) : frame.integer(0, span);
  ExpressionId end = range[1] ? expect(frame, range[1], int_type)
                              : call_method(frame, frame.clone(whole), "len", {}, span);
  if (end && range[1] && range.token().kind == TokenKind::dot_dot_equal) {
    end = frame.operation(Operation::add, {end, frame.integer(1, span)}, span);
  }
  const ExpressionId slice =
      end ? call_method(frame, whole, "slice", {argument_of(frame, start), argument_of(frame, end)},
                        span)
          : end;
  if (!slice) {
    frame.error(span, "`{}` cannot be sliced", frame.name_of_type(whole));
    return frame.failed(span);
  }
  return frame.then(std::move(before), slice);
}

ExpressionId report_not_indexed(Frame& frame, ExpressionId whole, Syntax syntax) {
  const TypeId type = frame.type_of(whole);
  Diagnostic& diagnostic =
      frame.error(syntax.span(), "`{}` cannot be indexed", frame.context.name(type));
  if (frame.context[type].kind == TypeKind::tuple) {
    diagnostic.help("its fields are `.0`, `.1` and so on");
  } else if (frame.context.is(type, frame.context.program.option)) {
    diagnostic.help("it may be `none`: use `if let`, or give a value for that case with `??`");
  }
  check_aside(frame, syntax[1]);
  return frame.failed(syntax.span());
}

ExpressionId index_into(Frame& frame, ExpressionId whole, Syntax syntax) {
  const Span span = syntax.span();
  if (syntax[1].is(NodeKind::range)) {
    return check_slice(frame, whole, syntax[1], span);
  }
  if (frame.context[frame.type_of(whole)].kind == TypeKind::array) {
    ExpressionId index = infer(frame, syntax[1], int_type);
    index = frame.type_of(index) != int_type && frame.context[frame.type_of(index)].is_integer()
                ? frame.add(Form::convert, int_type, frame.span_of(index), {index})
                : coerce(frame, index, int_type);
    return frame.item(whole, index, span);
  }
  const ExpressionId value =
      call_method(frame, whole, "get", {{.syntax = syntax[1], .span = syntax[1].span()}}, span);
  if (!value) {
    return report_not_indexed(frame, whole, syntax);
  }
  if (frame[value].form == Form::call && frame[value].operands.size() == 2) {
    frame.lookups.insert(value);
  }
  return value;
}

ExpressionId check_compound(Frame& frame, Syntax syntax, ExpressionId place) {
  const Span span = syntax.span();
  const TokenKind symbol = syntax.token().kind;
  const TypeId type = frame.type_of(place);
  ExpressionId value = infer(frame, syntax[1], hint_beside(frame, type, symbol, false));
  if (symbol == TokenKind::plus && frame.type_of(value) == type &&
      (type == string_type || frame.context[type].kind == TypeKind::array)) {
    const ExpressionId append =
        call_method(frame, place, "append", {argument_of(frame, value)}, span);
    return append ? append : frame.failed(span);
  }
  Expressions statements;
  hoist_operands(frame, place, statements);
  if (!is_steady(frame, value)) {
    value = frame.read(frame.hold(value, statements), frame.span_of(value));
  }
  ExpressionId root = place;
  while (frame[root].form == Form::field) {
    root = frame[root].operands[0];
  }
  if (frame[root].form != Form::local) {
    place = frame.read(frame.lend(place, statements), frame.span_of(place));
  }
  const ExpressionId result = apply_arithmetic(frame, syntax, frame.clone(place), value);
  return frame.then(std::move(statements), frame.assign(place, coerce(frame, result, type), span));
}

/// `(a, b) = (b, a)`
ExpressionId assign_each(Frame& frame, Syntax syntax) {
  const Span span = syntax.span();
  Expressions statements;
  Expressions places;
  Type tuple{TypeKind::tuple};
  for (const Syntax target : syntax[0]) {
    const ExpressionId place = infer(frame, target);
    places.push_back(require_mutable(frame, place) ? place : frame.failed(span));
    hoist_operands(frame, places.back(), statements);
    tuple.parts.push_back(frame.type_of(places.back()));
  }
  const TypeId type = frame.context.program.types.add(std::move(tuple));
  const LocalId whole = frame.hold(expect(frame, syntax[1], type), statements);
  for (uint32_t index = 0; index < places.size() && frame.body.locals[whole].type == type;
       ++index) {
    statements.push_back(
        frame.assign(places[index], frame.field(frame.read(whole, span), index, span), span));
  }
  return frame.block(std::move(statements), span);
}

}  // namespace

bool is_place_form(Frame& frame, ExpressionId id) {
  const Expression& expression = frame[id];
  return (expression.form >= Form::field && expression.form <= Form::apart) ||
         (expression.form == Form::call && frame.context.program[{expression.id}].yields_place);
}

bool require_mutable(Frame& frame, ExpressionId place) {
  ExpressionId root = place;
  while (is_place_form(frame, root) && frame[root].form != Form::call) {
    root = frame[root].operands[0];
  }
  if (frame.has_error(root) || frame.has_error(place) ||
      (frame.lookups.contains(root) && reach_instead(frame, root))) {
    return !frame.has_error(root) && !frame.has_error(place);
  }
  if (is_place_form(frame, root) ||
      (frame[root].form == Form::local && frame.body.locals[{frame[root].id}].is_mutable)) {
    return true;
  }
  report_immutable(frame, root, frame.span_of(place));
  return false;
}

void hoist_operands(Frame& frame, ExpressionId place, Expressions& statements) {
  if (!is_place_form(frame, place)) {
    return;
  }
  hoist_operands(frame, frame[place].operands[0], statements);
  for (size_t index = 1; index < frame[place].operands.size(); ++index) {
    if (const ExpressionId operand = frame[place].operands[index]; !is_steady(frame, operand)) {
      const ExpressionId held = frame.read(frame.hold(operand, statements), frame.span_of(operand));
      frame[place].operands[index] = held;
    }
  }
}

ExpressionId pin(Frame& frame, ExpressionId place, Expressions& statements) {
  hoist_operands(frame, place, statements);
  for (ExpressionId part = place; is_place_form(frame, part); part = frame[part].operands[0]) {
    if (frame[part].form == Form::call) {
      const ExpressionId call = frame.body.expressions.add(frame[part]);
      const ExpressionId loan = frame.read(frame.lend(call, statements), frame.span_of(call));
      frame[part] = Expression(frame[loan]);
      break;
    }
  }
  return place;
}

ExpressionId check_index(Frame& frame, Syntax syntax) {
  return index_into(frame, infer(frame, syntax[0]), syntax);
}

ExpressionId check_assignment(Frame& frame, Syntax syntax) {
  const Span span = syntax.span();
  const Syntax target = syntax[0];
  const bool is_plain = syntax.token().kind == TokenKind::assign;
  if (is_plain && target.is(NodeKind::tuple)) {
    return assign_each(frame, syntax);
  }
  if (is_plain && target.text() == "_") {
    frame.error(target.span(), "`_` cannot be assigned").help("to drop a value, write `let _ =`");
    return frame.unit(span);
  }
  ExpressionId place;
  if (is_plain && target.is(NodeKind::index) && !target[1].is(NodeKind::range)) {
    const ExpressionId whole = infer(frame, target[0]);
    if (frame.context[frame.type_of(whole)].kind != TypeKind::array) {
      if (const ExpressionId set = call_method(frame, whole, "set",
                                               {{.syntax = target[1], .span = target[1].span()},
                                                {.syntax = syntax[1], .span = syntax[1].span()}},
                                               span)) {
        return frame.block({set, frame.unit(span)}, span);
      }
    }
    place = index_into(frame, whole, target);
  } else {
    place = infer(frame, target);
  }
  if (!require_mutable(frame, place)) {
    check_aside(frame, syntax[1]);
    return frame.unit(span);
  }
  return is_plain ? frame.assign(place, expect(frame, syntax[1], frame.type_of(place)), span)
                  : check_compound(frame, syntax, place);
}

}  // namespace apsis::lang
