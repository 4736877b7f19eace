#include <algorithm>

#include "lang/check/bodies/patterns.h"
#include "lang/check/declarations/declarations.h"

namespace apsis::lang {
namespace {

void check_variable(Frame& frame, Syntax syntax, Expressions& statements) {
  Context& context = frame.context;
  TypeId type = syntax[1] ? resolve_type(context, frame.scope, syntax[1]) : unknown_type;
  const ExpressionId value = expect(frame, syntax[2], type);
  if (type == unknown_type) {
    type = frame.diverges(value) ? error_type : frame.type_of(value);
  }
  if (type == Types::unit && !syntax[1] && frame[value].form == Form::call &&
      syntax[0].token_text() != "_" && context.program[{frame[value].id}].result == Types::unit) {
    frame.error(syntax[2].span(), "`{}` gives no value", context.program[{frame[value].id}].name);
    type = error_type;
  }
  if (type == Types::unit && syntax[2].is(NodeKind::if_else) && !syntax[2][2]) {
    frame.error(syntax[2].token_span(), "an `if` that gives a value needs an `else`");
    type = error_type;
  }
  const Pattern pattern = resolve_declared(frame, syntax[0], type);
  if (lends(syntax[0])) {
    frame.error(syntax[0].span(), "`mut` lends only for a call, a loop, a `match` or an `if let`")
        .help("for a variable that can change, write `var`");
  }
  bind_value(frame, pattern, value,
             syntax.token().kind == TokenKind::word_var ? Binder::var : Binder::let, statements);
}

ExpressionId check_returned_place(Frame& frame, Syntax syntax) {
  const ExpressionId place = infer(frame, syntax[0]);
  if (!frame.function.yields_place || !syntax.has(NodeFlag::mut)) {
    frame.error(syntax.span(), "`return mut` and a result of `-> mut` go together");
    return place;
  }
  if (!require_mutable(frame, place)) {
    return place;
  }
  ExpressionId root = place;
  while (is_place_form(frame, root) || frame.lenders.contains({frame[root].id})) {
    root = is_place_form(frame, root) ? frame[root].operands[0] : frame.lenders[{frame[root].id}];
  }
  if (frame[root].id != 0) {
    frame.error(syntax[0].span(), "this place must lie within `{}`",
                frame.function.parameters[0].name);
  } else if (frame.type_of(place) != frame.function.result) {
    frame.error(syntax[0].span(), "expected `{}`, found `{}`",
                frame.context.name(frame.function.result), frame.name_of_type(place));
  }
  return place;
}

ExpressionId check_returned(Frame& frame, Syntax syntax) {
  Function& function = frame.function;
  frame.has_returned = true;
  const bool is_open = frame.context.has_unknown(function.result);
  if (!syntax[0]) {
    function.result = is_open ? Types::unit : function.result;
    const ExpressionId nothing = empty_result(frame, syntax.span());
    if (!nothing && !frame.context.has_error(function.result)) {
      frame.error(syntax.span(), "`return` needs a value of type `{}`",
                  frame.context.name(function.result));
    }
    return nothing ? nothing : frame.failed(syntax.span());
  }
  if (function.yields_place || syntax.has(NodeFlag::mut)) {
    return check_returned_place(frame, syntax);
  }
  const ExpressionId value = infer(frame, syntax[0], function.result);
  if (frame.context.has_unknown(function.result) && !frame.diverges(value)) {
    function.result = frame.type_of(value);
  }
  if (function.result == Types::unit && !fits(frame.context, frame.type_of(value), Types::unit)) {
    frame.error(syntax[0].span(), "`{}` gives nothing, so `return` takes no value", function.name)
        .help(fmt::format("to give this, declare it with `-> {}`", frame.name_of_type(value)));
    return value;
  }
  return coerce(frame, value, function.result);
}

/// Whether it is a call of the standard library that does nothing but give a value.
bool only_gives(Frame& frame, ExpressionId value) {
  const Expression& call = frame[value];
  if (call.form != Form::call) {
    return false;
  }
  const Function& function = frame.context.program[{call.id}];
  const FunctionSource& source = frame.context.source({call.id});
  const auto acts = [&](const Parameter& parameter) {
    return parameter.is_lent || frame.context[parameter.type].kind == TypeKind::function;
  };
  return function.module == frame.context.workspace.core && source.has_self && !source.is_unsafe &&
         function.kind == FunctionKind::plain && source.syntax.token_text() != "unwrap" &&
         source.syntax.token_text() != "expect" && std::ranges::none_of(function.parameters, acts);
}

void report_if_wasted(Frame& frame, Syntax syntax, ExpressionId value, bool may_lack_return) {
  const TokenKind symbol = syntax.token().kind;
  const bool is_operator = (syntax.is(NodeKind::binary) || syntax.is(NodeKind::unary)) &&
                           symbol >= TokenKind::plus && symbol <= TokenKind::greater_equal;
  const size_t errors = frame.context.diagnostics.all().size();
  const auto report = [&](std::string_view message, std::string_view advice) {
    frame.error(syntax.span(), "{}", message).help(std::string(advice));
  };
  if (frame.context.is(frame.type_of(value), frame.context.program.result)) {
    report("this `Result` is not handled",
           "pass an error on with `try`, look at it with `match`, or drop it with `let _ =`");
  } else if (frame[value].form == Form::closure && !syntax.is(NodeKind::closure)) {
    report("this function is not called", "add `()`");
  }
  // The missing `return` is reported instead.
  if (frame.context.diagnostics.all().size() > errors ||
      (may_lack_return && frame.function.result != Types::unit &&
       frame.type_of(value) == frame.function.result)) {
    return;
  }
  if (is_operator && symbol == TokenKind::equal) {
    report("this comparison is not used", "to assign, write `=`");
  } else if (is_operator && syntax.text().starts_with('-')) {
    report("this value is not used", "to go on with the line above, put the `-` at its end");
  } else if (is_operator || syntax.is(NodeKind::literal) || syntax.is(NodeKind::name) ||
             syntax.is(NodeKind::string)) {
    report("this value is not used", "");
  } else if (syntax.is(NodeKind::call) && only_gives(frame, value)) {
    report("this value is not used",
           "the call changes nothing; keep its result, or drop it with `let _ =`");
  }
}

void enter_unsafe(Frame& frame, Syntax block) {
  const Module& module = frame.context.workspace.modules[frame.scope.module];
  if (!module.allows_unsafe && !module.is_standard) {
    frame.error(block.token_span(), "`unsafe` is not allowed in the module `{}`", module.name)
        .help(fmt::format("set `unsafe = true` under `[modules.{}]` in apsis.toml, or for a lone "
                          "file pass `--allow-unsafe`",
                          module.name));
  }
  frame.is_unsafe = true;
}

}  // namespace

ExpressionId empty_result(Frame& frame, const Span& span) {
  const Context& context = frame.context;
  const TypeId result = frame.function.result;
  if (result == Types::unit) {
    return frame.unit(span);
  }
  return context.is(result, context.program.result) && context[result].parts[0] == Types::unit
             ? frame.add(Form::make, result, span, {frame.unit(span)})
             : ExpressionId{};
}

ExpressionId check_jump(Frame& frame, Syntax syntax) {
  const Span span = syntax.span();
  if (syntax.token().kind == TokenKind::word_return) {
    const Syntax owner = frame.context.source(frame.function_id).syntax;
    if (owner && !owner.is(NodeKind::function) && !owner.is(NodeKind::test)) {
      frame.error(span, "`return` must be in a function");
      return frame.failed(span);
    }
    const ExpressionId value = check_returned(frame, syntax);
    return frame.diverges(value) ? value : frame.add(Form::give, never_type, span, {value});
  }
  if (syntax[0]) {
    frame.error(syntax[0].span(), "`{}` takes no value", syntax.token_text());
  }
  if (frame.loops.empty()) {
    frame.error(span, "`{}` must be in a loop", syntax.token_text())
        .help(frame.parent != nullptr && !frame.parent->loops.empty()
                  ? "a closure cannot leave the loop round it; use `return`"
                  : "");
    return frame.failed(span);
  }
  Frame::Loop& loop = frame.loops.back();
  const bool breaks = syntax.token().kind == TokenKind::word_break;
  loop.breaks = loop.breaks || breaks;
  return frame.leave(breaks ? loop.break_label : loop.continue_label, span);
}

ExpressionId check_statement(Frame& frame, Syntax syntax, bool may_lack_return) {
  if (syntax.is(NodeKind::dot_name) ||
      (syntax.is(NodeKind::call) && syntax[0].is(NodeKind::dot_name))) {
    frame.error(syntax.span(), "this value is not returned or used").help("put `return` before it");
    check_aside(frame, syntax);
    frame.ends_unsurely = true;
    return frame.unit(syntax.span());
  }
  const ExpressionId value = infer(frame, syntax, no_value);
  const TypeId type = frame.type_of(value);
  frame.ends_unsurely = type == error_type;
  if (type == Types::unit || type == never_type) {
    return value;
  }
  if (type != error_type) {
    report_if_wasted(frame, syntax, value, may_lack_return);
  }
  return frame.block({value, frame.unit(syntax.span())}, syntax.span());
}

ExpressionId check_block(Frame& frame, Syntax syntax, TypeId hint) {
  const Frame::Region region(frame);
  const bool was_unsafe = frame.is_unsafe;
  if (syntax.has(NodeFlag::unsafe)) {
    enter_unsafe(frame, syntax);
  }
  Expressions statements;
  for (uint32_t index = 0; index < syntax.size(); ++index) {
    const Syntax statement = syntax[index];
    if (statement.is(NodeKind::variable)) {
      check_variable(frame, statement, statements);
    } else if (hint && index + 1 == syntax.size()) {
      statements.push_back(infer(frame, statement, hint));
    } else {
      statements.push_back(check_statement(frame, statement, index + 1 == syntax.size()));
    }
  }
  frame.is_unsafe = was_unsafe;
  return frame.block(std::move(statements), syntax.span());
}

}  // namespace apsis::lang
