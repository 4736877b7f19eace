// What is written as a call but is no function: conversions, `expect` and `Box`.

#include "lang/check/bodies/calls.h"

namespace apsis::lang {
namespace {

/// None if the call is not of just one, which has then been reported.
Syntax only_argument(Frame& frame, Syntax call) {
  if (call.has(NodeFlag::damaged)) {
    return {};
  }
  if (call.size() != 2 || call[1].has(NodeFlag::labelled) || call[1].has(NodeFlag::mut)) {
    frame.error(call.span(), "`{}` takes one value", call[0].text());
    return {};
  }
  return call[1][0];
}

bool is_number(const Frame& frame, TypeId type) {
  return implements(frame.context.program, type, {frame.context.core("Number")});
}

}  // namespace

ExpressionId check_conversion(Frame& frame, TypeId type, Syntax call) {
  const Context& context = frame.context;
  const Span span = call.span();
  if (!is_number(frame, type) || type == never_type) {
    frame.error(call[0].span(), "nothing converts to `{}`", context.name(type))
        .help(type == string_type ? "insert the value in a string, as in `\"{value}\"`" : "");
    return frame.failed(span);
  }
  const Syntax argument = only_argument(frame, call);
  if (!argument) {
    return frame.add(Form::error, type, span);
  }
  const ExpressionId value = infer(frame, argument, number_of(argument) ? type : unknown_type);
  const TypeId given = frame.type_of(value);
  if (given == type || given == never_type) {
    return frame.block({value}, span);
  }
  if (given == bool_type) {
    return frame.add(Form::branch, type, span,
                     {value, frame.integer(1, span, type), frame.integer(0, span, type)});
  }
  if (is_plain_enum(context.program, given)) {
    return frame.add(Form::convert, type, span,
                     {frame.call_core("variant_of", {given}, {value}, span)});
  }
  if (!is_number(frame, given)) {
    frame
        .error(argument.span(), "`{}` cannot be converted to `{}`", context.name(given),
               context.name(type))
        .help(given == string_type ? "read it with `.parse_int()` or `.parse_float()`" : "");
  }
  return frame.add(Form::convert, type, span, {value});
}

ExpressionId check_expect(Frame& frame, Syntax call) {
  const Span span = call.span();
  const Syntax claim = only_argument(frame, call);
  if (!claim) {
    return frame.unit(span);
  }
  const ExpressionId text = frame.text(std::string(claim.text()), span);
  if (!claim.is(NodeKind::binary) || !is_comparison(claim.token().kind)) {
    const ExpressionId holds = expect(frame, claim, bool_type);
    return frame.branch(holds, frame.unit(span),
                        frame.call_core("expect_failed", {}, {text}, span));
  }
  const auto [left_value, right_value] = check_compared(frame, claim);
  Expressions before;
  const ExpressionId left = frame.read(frame.hold(left_value, before), span);
  const ExpressionId right = frame.read(frame.hold(right_value, before), span);
  const ExpressionId holds =
      compare(frame, claim.token().kind, frame.clone(left), frame.clone(right), claim.span());
  const ExpressionId failure =
      frame.call_core("expect_sides_failed", {frame.type_of(left)}, {text, left, right}, span);
  return frame.then(std::move(before), frame.branch(holds, frame.unit(span), failure));
}

ExpressionId check_box(Frame& frame, TypeId type, Syntax call, TypeId hint) {
  Context& context = frame.context;
  const Syntax argument = only_argument(frame, call);
  if (!argument) {
    return frame.failed(call.span());
  }
  const RecordId box = context[type].record();
  const TypeId wanted = without_option(context, hint);
  TypeId inner =
      context[context.has_unknown(type) && context.is(wanted, box) ? wanted : type].parts[0];
  const ExpressionId value = expect(frame, argument, inner);
  inner = context.has_unknown(inner) ? frame.type_of(value) : inner;
  const ExpressionId items = frame.add(Form::make, context.array_of(inner), call.span(), {value});
  return frame.add(Form::make, context.record_of(box, {inner}), call.span(), {items});
}

}  // namespace apsis::lang
