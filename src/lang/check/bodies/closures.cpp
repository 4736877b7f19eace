#include "lang/check/bodies/expressions.h"
#include "lang/check/bodies/functions.h"
#include "lang/check/declarations/declarations.h"

namespace apsis::lang {
namespace {

/// `wanted` is null if the context says nothing, and then `otherwise` is the parameter's type.
Parameter check_parameter(Frame& frame, Syntax syntax, const Type* wanted, size_t index,
                          TypeId otherwise) {
  Parameter parameter{syntax.token_text(), syntax.token_span(), error_type,
                      syntax.has(NodeFlag::mut)};
  if (!syntax.is(NodeKind::parameter)) {
    parameter.name = "_";
    return parameter;
  }
  parameter.type = wanted != nullptr ? wanted->parts[index] : otherwise;
  if (syntax[0]) {
    parameter.type = resolve_type(frame.context, frame.scope, syntax[0]);
  } else if (frame.context.has_unknown(parameter.type)) {
    frame.error(syntax.span(), "cannot infer the type of `{}`", parameter.name)
        .help(fmt::format("say what it is, as in `|{}: int|`", parameter.name));
    parameter.type = error_type;
  }
  if (wanted != nullptr && wanted->lends(index) != parameter.is_lent) {
    if (parameter.name != "_") {
      frame.error(syntax.span(), "this parameter is {}lent", parameter.is_lent ? "not " : "")
          .help(parameter.is_lent ? "leave out `mut`"
                                  : fmt::format("write `mut {}`", parameter.name));
    }
    parameter.is_lent = !parameter.is_lent;
  }
  return parameter;
}

ExpressionId check_closure_body(Frame& frame, Syntax body, bool is_only_wished) {
  TypeId& result = frame.function.result;
  if (result == Types::unit && !is_only_wished) {
    return check_statement(frame, body);
  }
  const ExpressionId value = infer(frame, body, result);
  if (frame.context.has_unknown(result) || (is_only_wished && !frame.has_returned &&
                                            !fits(frame.context, frame.type_of(value), result))) {
    result = frame.diverges(value) ? Types::unit : frame.type_of(value);
  }
  if (const ExpressionId nothing = empty_result(frame, body.span());
      nothing && result != Types::unit && frame.type_of(value) == Types::unit) {
    return frame.then({value}, nothing);
  }
  return coerce(frame, value, result);
}

}  // namespace

ExpressionId check_closure(Frame& frame, Syntax syntax, TypeId hint) {
  Context& context = frame.context;
  const Span span = syntax.span();
  const size_t count = syntax[0].size();
  const Type* wanted = &context[without_option(context, hint)];
  TypeId otherwise = wanted->kind == TypeKind::error ? error_type : unknown_type;
  if (count > most_parameters) {
    frame.error(span, "a function may have at most {} parameters", most_parameters);
    return frame.failed(span);
  }
  if (wanted->kind == TypeKind::function && wanted->parts.size() != count + 1) {
    frame.error(span, "this closure must take {} parameter{}, not {}", wanted->parts.size() - 1,
                wanted->parts.size() == 2 ? "" : "s", count);
    otherwise = error_type;
  }
  if (wanted->kind != TypeKind::function || otherwise == error_type) {
    wanted = nullptr;
  }
  Function made{
      .name = "closure in " + (frame.parent != nullptr ? "a closure" : frame.function.name),
      .span = span,
      .kind = FunctionKind::closure,
      .result = wanted != nullptr ? wanted->parts.back() : otherwise};
  for (size_t index = 0; index < count; ++index) {
    made.parameters.push_back(check_parameter(frame, syntax[0][index], wanted, index, otherwise));
  }
  if (syntax[1]) {
    made.result = resolve_type(context, frame.scope, syntax[1]);
  }
  const FunctionId function = context.add_function(std::move(made), {.scope = frame.scope});
  Frame inner(context, function, &frame);
  add_parameters(inner);
  finish(inner,
         check_closure_body(inner, syntax[2], frame.hopeful_closure == syntax && !syntax[1]));

  Expressions captures;
  for (const LocalId local : inner.captured) {
    captures.push_back(frame.read(local, span));
  }
  const ExpressionId closure = frame.add(
      Form::closure, context.type_of_function(inner.function.parameters, inner.function.result),
      span, std::move(captures), function.index);
  frame[closure].types = context.types_of(frame.scope.generics);
  return closure;
}

}  // namespace apsis::lang
