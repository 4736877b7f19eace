#include "lang/check/bodies/functions.h"

#include <algorithm>

#include "lang/check/bodies/expressions.h"

namespace apsis::lang {
namespace {

void report_missing_return(Frame& frame, Syntax block) {
  const Span end{block.span().file, block.span().end - 1, block.span().end};
  const Syntax last = block.size() > 0 ? block[block.size() - 1] : Syntax();
  const bool ends_in_value = last && last.kind() >= NodeKind::name && !last.is(NodeKind::if_else);
  if (frame.function.result == never_type) {
    frame.error(end, "`{}` must never end", frame.function.name);
    return;
  }
  frame
      .error(ends_in_value ? last.span() : end, "`{}` can end without returning `{}`",
             frame.function.name, frame.context.name(frame.function.result))
      .help(ends_in_value ? "put `return` before the value" : "add a `return`");
}

ExpressionId check_statements(Frame& frame, Syntax block) {
  frame.is_damaged = frame.is_damaged || block.has(NodeFlag::damaged) || !block.is(NodeKind::block);
  const ExpressionId body = infer(frame, block, no_value);
  if (frame.diverges(body) || frame.function.result == Types::unit) {
    return body;
  }
  if (const ExpressionId result = empty_result(frame, block.span())) {
    return frame.then({body}, result);
  }
  if (!frame.is_damaged && !frame.ends_unsurely &&
      !frame.context.has_error(frame.function.result)) {
    report_missing_return(frame, block);
  }
  return body;
}

bool is_asked_by_port(const Context& context, FunctionId function) {
  return std::ranges::any_of(context.ports, [&](const Port& port) {
    return std::ranges::count(port.functions, function) > 0;
  });
}

void check_declared(Frame& frame, FunctionId id, Syntax syntax) {
  const Function& function = frame.function;
  const bool is_supplied = function.kind >= FunctionKind::intrinsic;
  if (syntax[4] && is_supplied) {
    frame.error(function.span, "`{}` is supplied from outside, and cannot have a body",
                function.name);
  } else if (syntax[4]) {
    add_parameters(frame);
    finish(frame, check_statements(frame, syntax[4]));
  } else if (function.kind == FunctionKind::plain && !syntax.has(NodeFlag::damaged) &&
             !is_asked_by_port(frame.context, id)) {
    frame.error(function.span, "`{}` needs a body", function.name);
  }
  if (function.kind == FunctionKind::external && function.name.find('.') != std::string::npos) {
    frame.error(function.span, "a C function cannot be a member of anything");
  }
}

void check_value(Frame& frame, Syntax syntax) {
  TypeId& result = frame.function.result;
  const ExpressionId value = expect(frame, syntax, result);
  if (result == unknown_type) {
    result = frame.diverges(value) ? Types::unit : frame.type_of(value);
  }
  finish(frame, value);
}

void make_forwarder(Context& context, FunctionId asked, FunctionId answer) {
  Frame frame(context, asked);
  add_parameters(frame);
  const Span span = frame.function.span;
  Expressions arguments;
  for (LocalId local{0}; local.index < frame.function.parameters.size(); ++local.index) {
    arguments.push_back(frame.read(local, span));
  }
  const ExpressionId call =
      frame.call(answer, context.types_of(frame.function.generics), std::move(arguments), span);
  frame.function.is_inline = true;
  finish(frame, frame.add(Form::give, never_type, span, {call}));
}

void make_entry(Context& context, FunctionId main) {
  const Function& function = context.program[main];
  const TypeId outcome = context.record_of(context.program.result, {Types::unit});
  const TypeId result = function.result;
  if (!function.parameters.empty() || !function.generics.empty() ||
      function.kind != FunctionKind::plain || context.source(main).is_unsafe ||
      (result != Types::unit && result != int_type && result != outcome && result != never_type &&
       !context.has_error(result))) {
    context.diagnostics.error(function.span,
                              "`main` must take nothing, and give nothing, `int` or `Result<()>`");
    return;
  }
  // It is the standard library's, so that a script's stack leaves it out.
  const Span span = context.program[{context.core("exit_status_of")}].span;
  context.program.entry = context.add_function({.name = "start", .span = span, .result = int_type},
                                               {.scope = {context.workspace.core, span.file}});
  Frame frame(context, context.program.entry);
  ExpressionId status = frame.call(main, {}, {}, span);
  if (result == outcome) {
    status = frame.call_core("exit_status_of", {}, {status}, span);
  } else if (result == Types::unit) {
    status = frame.then({status}, frame.integer(0, span));
  }
  finish(frame, status);
}

}  // namespace

void add_parameters(Frame& frame) {
  for (const Parameter& parameter : frame.function.parameters) {
    frame.declare(frame.add_local(
        {parameter.name, parameter.type, parameter.span, parameter.is_lent, parameter.is_lent},
        Origin::parameter));
  }
}

void finish(Frame& frame, ExpressionId root) {
  frame.body.root = root;
  check_loans(frame);
  frame.function.body = std::move(frame.body);
}

void check_function(Context& context, FunctionId function) {
  FunctionSource& source = context.source(function);
  if (source.progress != Progress::waiting || !source.syntax) {
    return;
  }
  source.progress = Progress::begun;
  const Syntax syntax = source.syntax;
  Frame frame(context, function);
  frame.is_damaged = syntax.has(NodeFlag::damaged);
  if (syntax.is(NodeKind::function)) {
    check_declared(frame, function, syntax);
  } else if (syntax.is(NodeKind::test)) {
    finish(frame, check_statements(frame, syntax[2]));
  } else {
    check_value(frame, syntax.is(NodeKind::constant) ? syntax[2] : syntax);
  }
  source.progress = Progress::done;
}

void make_adapters(Context& context) {
  for (const Port& port : context.ports) {
    for (size_t index = 0; index < port.answers.size(); ++index) {
      if (port.answers[index]) {
        make_forwarder(context, port.functions[index], port.answers[index]);
      }
    }
  }
  const Names& root = context.modules[context.workspace.root.index];
  if (const auto main = root.find("main");
      main != root.end() && main->second.kind == SymbolKind::function) {
    make_entry(context, {main->second.id});
  }
}

}  // namespace apsis::lang
