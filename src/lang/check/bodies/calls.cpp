#include "lang/check/bodies/calls.h"

#include <algorithm>

#include "lang/check/declarations/declarations.h"

namespace apsis::lang {
namespace {

using Kind = Meaning::Kind;

std::vector<Argument> arguments_of(Syntax call, std::vector<Argument> arguments = {}) {
  for (uint32_t index = 1; index < call.size(); ++index) {
    const Syntax argument = call[index];
    const bool is_sound = argument.is(NodeKind::argument);
    arguments.push_back(
        {.syntax = is_sound ? argument[0] : argument,
         .label = is_sound && argument.has(NodeFlag::labelled) ? argument.token_text() : "",
         .span = argument.span(),
         .is_lent = argument.has(NodeFlag::mut)});
  }
  return arguments;
}

ExpressionId give_up(Frame& frame, Syntax call) {
  for (const Argument& argument : arguments_of(call)) {
    check_aside(frame, argument.syntax);
  }
  return frame.failed(call.span());
}

Bindings bindings_of(Frame& frame, const Meaning& callee) {
  Context& context = frame.context;
  const Function& function = context.program[callee.function];
  Bindings bindings(function.generics);
  bindings.types = types_for_method(frame, callee.function, callee.type);
  if (!callee.arguments) {
    return bindings;
  }
  const std::span own =
      std::span(bindings.types).subspan(context.source(callee.function).outer_generics);
  if (callee.arguments.size() > own.size()) {
    frame.error(callee.arguments.span(), "`{}` takes {} type argument{}, not {}", function.name,
                own.size(), own.size() == 1 ? "" : "s", callee.arguments.size());
  }
  for (size_t index = 0; index < std::min<size_t>(own.size(), callee.arguments.size()); ++index) {
    own[index] = resolve_type(context, frame.scope, callee.arguments[index]);
  }
  return bindings;
}

void note_parallel_body(Frame& frame, ExpressionId call) {
  if (frame[call].form == Form::block) {
    for (const ExpressionId statement : frame[call].operands) {
      note_parallel_body(frame, statement);
    }
  } else if (!frame[call].operands.empty()) {
    if (const Expression& body = frame[frame[call].operands.back()]; body.form == Form::closure) {
      frame.context.parallel_bodies.emplace_back(FunctionId{body.id}, body.span);
    }
  }
}

ExpressionId call_value(Frame& frame, ExpressionId callee, Syntax call, TypeId hint) {
  const Type& type = frame.context[frame.type_of(callee)];
  if (type.kind != TypeKind::function) {
    if (!frame.has_error(callee)) {
      frame.error(frame.span_of(callee), "this is `{}`, which cannot be called",
                  frame.name_of_type(callee));
    }
    return give_up(frame, call);
  }
  std::vector<Parameter> parameters{{.type = frame.type_of(callee)}};
  for (size_t index = 0; index + 1 < type.parts.size(); ++index) {
    parameters.push_back({.type = type.parts[index], .is_lent = type.lends(index)});
  }
  return apply(frame,
               {.name = frame.text_of(callee).substr(0, 40),
                .parameters = parameters,
                .result = type.parts.back(),
                .bindings = Bindings({}),
                .is_damaged = call.has(NodeFlag::damaged)},
               arguments_of(call, {argument_of(frame, callee)}), Form::call_value, 0, hint,
               call.span());
}

ExpressionId call_type(Frame& frame, TypeId type, Syntax call, TypeId hint) {
  Context& context = frame.context;
  const Record* const record = context.record(type);
  if (type == error_type) {
    return give_up(frame, call);
  }
  if (record == nullptr) {
    return check_conversion(frame, type, call);
  }
  if (record->is_enum) {
    frame.error(call[0].span(), "`{}` is an enum", record->name)
        .help(fmt::format("name a variant, as in `{}.Variant`", record->name));
    return give_up(frame, call);
  }
  if (context.is(type, {context.core("Box")}) && !context.is_standard(frame.scope)) {
    return check_box(frame, type, call, hint);
  }
  return construct(frame, type, 0, arguments_of(call), hint, call.span());
}

ExpressionId call_meaning(Frame& frame, const Meaning& callee, Syntax call, TypeId hint) {
  if (call.has(NodeFlag::damaged)) {
    return give_up(frame, call);
  }
  switch (callee.kind) {
    case Kind::function:
      return call_function(frame, callee, arguments_of(call), hint, call.span());
    case Kind::variant:
      return construct(frame, callee.type, callee.variant, arguments_of(call), hint, call.span());
    case Kind::type:
      return call_type(frame, callee.type, call, hint);
    default:
      return call_value(frame, value_of(frame, callee, call[0], unknown_type), call, hint);
  }
}

/// A method that changes a value and also gives one may be called on a value that has just been
/// made. What another method gives may be a copy, and a change to that would be lost.
ExpressionId receiver_for(Frame& frame, const Function& method, ExpressionId receiver,
                          Expressions& before) {
  const Expression& made = frame[receiver];
  const bool is_new =
      made.form == Form::make || (made.form == Form::call && !is_place_form(frame, receiver) &&
                                  !frame.context.source({made.id}).has_self);
  return method.parameters[0].is_lent && is_new && method.result != Types::unit &&
                 !method.yields_place
             ? frame.read(frame.hold(receiver, before, true), frame.span_of(receiver))
             : receiver;
}

void check_privacy(Frame& frame, const Record& record, const Variant& variant,
                   const std::vector<Argument>& arguments, const Span& span) {
  for (size_t index = 0; index < variant.fields.size(); ++index) {
    const Field& field = variant.fields[index];
    if (!frame.context.can_see(frame.scope, record.module, field.is_public) &&
        (!field.initial || (index < arguments.size() && arguments[index].label.empty()) ||
         std::ranges::count(arguments, field.name, &Argument::label) > 0)) {
      frame
          .error(span,
                 "`{}` cannot be made here, since its field `{}` is private to the module `{}`",
                 record.name, field.name, frame.context.workspace.modules[record.module].name)
          .note(field.span, "it is declared here, without `pub`");
      return;
    }
  }
}

}  // namespace

Argument argument_of(Frame& frame, ExpressionId value) {
  return {.value = value, .span = frame.span_of(value), .is_implicit = true};
}

ExpressionId call_function(Frame& frame, const Meaning& callee, std::vector<Argument> arguments,
                           TypeId hint, const Span& span) {
  Context& context = frame.context;
  const Function& function = context.program[callee.function];
  const FunctionSource& source = context.source(callee.function);
  if (source.is_unsafe && !frame.is_unsafe) {
    frame.error(span, "`{}` can only be called in `unsafe {{ }}`", function.name);
  }
  const ExpressionId call =
      apply(frame,
            {.name = source.syntax.token_text(),
             .parameters = function.parameters,
             .result = function.result,
             .bindings = bindings_of(frame, callee),
             .yields_place = function.yields_place,
             .is_damaged = source.is_damaged},
            std::move(arguments), Form::call, callee.function.index, hint, span);
  if (callee.function == context.parallel_for) {
    note_parallel_body(frame, call);
  }
  return call;
}

ExpressionId construct(Frame& frame, TypeId type, uint32_t variant_index,
                       std::vector<Argument> arguments, TypeId hint, const Span& span) {
  Context& context = frame.context;
  const Record& record = *context.record(type);
  const RecordSource& source = context.record_sources[context[type].id];
  const Variant& variant = record.variants[variant_index];
  check_privacy(frame, record, variant, arguments, span);
  std::vector<Parameter> parameters;
  parameters.reserve(variant.fields.size());
  for (const Field& field : variant.fields) {
    parameters.push_back({field.name, field.span, field.type, false, field.initial});
  }
  Bindings bindings(record.generics);
  bindings.match(context.program.types, source.scope.self, type);
  if (context.is(type, context.program.result) && variant_index == 0 && arguments.empty()) {
    arguments.push_back(argument_of(frame, frame.unit(span)));
  }
  return apply(frame,
               {.name = variant.name,
                .parameters = parameters,
                .result = source.scope.self,
                .bindings = std::move(bindings),
                .noun = "field",
                .is_damaged = source.is_damaged},
               std::move(arguments), Form::make, variant_index, hint, span);
}

ExpressionId call_method(Frame& frame, ExpressionId receiver, std::string_view name,
                         std::vector<Argument> arguments, const Span& span) {
  const TypeId type = frame.type_of(receiver);
  if (type == error_type) {
    for (const Argument& argument : arguments) {
      if (argument.syntax) {
        check_aside(frame, argument.syntax);
      }
    }
    return frame.failed(span);
  }
  const FunctionId method = find_method(frame, type, name, span, true);
  if (!method || !frame.context.source(method).has_self) {
    return {};
  }
  arguments.insert(arguments.begin(), argument_of(frame, receiver));
  return call_function(frame, {.type = type, .function = method}, std::move(arguments),
                       unknown_type, span);
}

ExpressionId check_method_call(Frame& frame, ExpressionId receiver, Syntax member, Syntax types,
                               Syntax call, TypeId hint) {
  Context& context = frame.context;
  const TypeId type = frame.type_of(receiver);
  const std::string_view name = member.token_text();
  const FunctionId method = find_method(frame, type, name, member.token_span());
  if (!method) {
    if (member.token().kind == TokenKind::integer || find_field(frame, type, name) != no_index ||
        (name == "value" && context.is(type, {context.core("Box")}))) {
      return call_value(frame, check_member(frame, receiver, member), call, hint);
    }
    report_unknown_member(frame, type, member, "method");
    return give_up(frame, call);
  }
  const FunctionSource& source = context.source(method);
  if (source.is_property) {
    frame.error(member.token_span(), "`{}` is a property, not a method", name)
        .help("leave out the `()`");
  } else if (!source.has_self && !source.is_damaged) {
    frame.error(member.token_span(), "`{}` does not take `self`", name)
        .help(fmt::format("call it as `{}(...)`", context.program[method].name));
  }
  if (!source.has_self || call.has(NodeFlag::damaged)) {
    return give_up(frame, call);
  }
  Expressions before;
  receiver = receiver_for(frame, context.program[method], receiver, before);
  const ExpressionId made =
      call_function(frame, {.type = type, .function = method, .arguments = types},
                    arguments_of(call, {argument_of(frame, receiver)}), hint, call.span());
  return frame.then(std::move(before), made);
}

ExpressionId check_call(Frame& frame, Syntax syntax, TypeId hint) {
  const Syntax callee = syntax[0];
  if (callee.is(NodeKind::optional_member)) {
    return check_optional_chain(frame, syntax[0], syntax);
  }
  if (callee.is(NodeKind::name) && callee.token_text() == "expect" && !frame.has_local("expect") &&
      frame.context.find(frame.scope, "expect") == nullptr) {
    return check_expect(frame, syntax);
  }
  const Syntax member = callee.is(NodeKind::instance) ? callee[0] : callee;
  if (!member.is(NodeKind::member)) {
    return call_meaning(
        frame, resolve_path(frame, callee, member.is(NodeKind::dot_name) ? hint : unknown_type),
        syntax, hint);
  }
  const Syntax types = callee.is(NodeKind::instance) ? callee[1] : Syntax();
  const Meaning owner = resolve_path(frame, member[0], unknown_type);
  if (owner.kind == Kind::type ||
      (owner.kind == Kind::symbol && owner.symbol.kind != SymbolKind::registry)) {
    return call_meaning(frame, resolve_static_member(frame, owner, member, unknown_type, types),
                        syntax, hint);
  }
  return check_method_call(frame, value_of(frame, owner, member[0], unknown_type), member, types,
                           syntax, hint);
}

ExpressionId function_value(Frame& frame, const Meaning& meaning, TypeId hint, const Span& span) {
  Context& context = frame.context;
  const Function& function = context.program[meaning.function];
  const FunctionSource& source = context.source(meaning.function);
  if (source.is_unsafe || function.yields_place) {
    frame.error(span, "`{}` can only be called, not used as a value", function.name)
        .help("call it in a closure");
  }
  if (source.is_damaged || (hint == error_type && !function.generics.empty())) {
    return frame.failed(span);
  }
  const TypeId type = context.type_of_function(function.parameters, function.result);
  Bindings bindings = bindings_of(frame, meaning);
  bindings.match(context.program.types, type, without_option(context, hint));
  check_bindings(frame, function.name, bindings, span);
  const ExpressionId value =
      frame.add(Form::closure, context.program.types.substitute(type, bindings.substitution()),
                span, {}, meaning.function.index);
  frame[value].types = bindings.types;
  return value;
}

}  // namespace apsis::lang
