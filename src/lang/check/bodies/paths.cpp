// What names and dotted paths stand for.

#include <algorithm>

#include "lang/check/bodies/calls.h"
#include "lang/check/bodies/functions.h"
#include "lang/check/declarations/declarations.h"

namespace apsis::lang {
namespace {

using Kind = Meaning::Kind;

Meaning of_value(ExpressionId value) {
  return {.value = value};
}

ExpressionId read_constant(Frame& frame, FunctionId constant, Syntax syntax, TypeId hint) {
  Context& context = frame.context;
  const Span span = syntax.span();
  if (const std::optional<Number> number = number_of(context, constant)) {
    return check_number(frame, *number, hint, span);
  }
  if (context.program[constant].result == unknown_type) {
    // It takes as much of the compiler's stack as this many expressions do.
    constexpr int weight = 8;
    context.depth += weight;
    check_function(context, constant);
    context.depth -= weight;
  }
  if (context.program[constant].result == unknown_type) {
    frame.error(span, "the constant `{}` depends on itself", context.program[constant].name);
    return frame.failed(span);
  }
  return frame.constant(constant, span);
}

Meaning of_symbol(Frame& frame, const Symbol& symbol, Syntax name, TypeId hint, Syntax arguments) {
  switch (symbol.kind) {
    case SymbolKind::error:
      return of_value(frame.failed(name.span()));
    case SymbolKind::function:
      return {.kind = Kind::function, .function = {symbol.id}};
    case SymbolKind::constant:
      return of_value(read_constant(frame, {symbol.id}, name, hint));
    case SymbolKind::simple_type:
    case SymbolKind::pointer_type:
    case SymbolKind::record:
    case SymbolKind::alias:
      return {.kind = Kind::type,
              .type = type_of_symbol(frame.context, frame.scope, symbol, name, arguments,
                                     Arguments::inferred),
              .arguments = arguments};
    default:
      return {.kind = Kind::symbol, .symbol = symbol};
  }
}

/// Reports a field or method that is named without `self.`.
bool is_bare_member(Frame& frame, Syntax name) {
  const std::string_view text = name.token_text();
  if (!frame.scope.self || !frame.has_local("self") || frame.context.has_error(frame.scope.self) ||
      (find_field(frame, frame.scope.self, text) == no_index &&
       !find_method(frame, frame.scope.self, text, name.span()))) {
    return false;
  }
  frame.error(name.span(), "unknown name `{}`", text)
      .help(fmt::format("did you mean `self.{}`?", text));
  return true;
}

Meaning resolve_name(Frame& frame, Syntax name, TypeId hint, Syntax arguments) {
  Context& context = frame.context;
  const std::string_view text = name.token_text();
  if (const LocalId local = frame.find(text)) {
    return of_value(frame.read(local, name.span()));
  }
  if (const TypeId generic = find_generic(context, frame.scope, text)) {
    return {.kind = Kind::type, .type = generic};
  }
  if (const Symbol* const symbol = context.find(frame.scope, text)) {
    return of_symbol(frame, *symbol, name, hint, arguments);
  }
  const Record* const wanted = context.record(without_option(context, hint));
  if (text == "self") {
    frame.error(name.span(), "there is no `self` here")
        .help("a method takes `self` or `mut self` first");
  } else if (wanted != nullptr && wanted->is_enum && find_variant(*wanted, text) != no_index) {
    frame.error(name.span(), "unknown name `{}`", text)
        .help(fmt::format("did you mean `.{}`?", text));
  } else if (!frame.is_damaged && !is_bare_member(frame, name)) {
    context.require(frame.scope, name, "name", frame.local_names());
  }
  return of_value(frame.failed(name.span()));
}

Meaning resolve_in_type(Frame& frame, TypeId type, Syntax name) {
  const Record* const record = frame.context.record(type);
  const bool is_enum = record != nullptr && record->is_enum;
  if (const uint32_t variant = is_enum ? find_variant(*record, name.token_text()) : no_index;
      variant != no_index) {
    return {.kind = Kind::variant, .type = type, .variant = variant};
  }
  if (const FunctionId method = find_method(frame, type, name.token_text(), name.token_span())) {
    return {.kind = Kind::function, .type = type, .function = method};
  }
  if (is_enum && name.token_text()[0] < 'a') {
    report_unknown_variant(frame, type, name);
  } else {
    report_unknown_member(frame, type, name, "function");
  }
  return of_value(frame.failed(name.span()));
}

Meaning resolve_dot_name(Frame& frame, Syntax name, TypeId hint) {
  Context& context = frame.context;
  const std::string_view text = name.token_text();
  const bool is_of_option = text == "Some" || text == "None";
  const TypeId inner = without_option(context, hint);
  const Record* const record = context.record(inner);
  const bool has_own =
      record != nullptr && record->is_enum && find_variant(*record, text) != no_index;
  if (is_of_option && !has_own && hint != error_type) {
    return resolve_in_type(
        frame, context.is(hint, context.program.option) ? hint : context.option_of(hint), name);
  }
  if (inner == unknown_type && (text == "Ok" || text == "Error")) {
    return resolve_in_type(frame, context.record_of(context.program.result, {inner}), name);
  }
  if (inner == unknown_type) {
    report_unclear_type(frame, name, fmt::format("TheEnum.{}", text));
  } else if (record == nullptr && inner != error_type) {
    frame.error(name.span(), "expected `{}`, found the variant `.{}`", context.name(hint), text);
  } else if (record != nullptr) {
    return resolve_in_type(frame, inner, name);
  }
  return of_value(frame.failed(name.span()));
}

Meaning resolve_among(Frame& frame, std::span<const FunctionId> functions, Syntax member) {
  std::vector<std::string_view> names;
  for (const FunctionId function : functions) {
    names.push_back(frame.context.source(function).syntax.token_text());
    if (names.back() == member.token_text()) {
      return {.kind = Kind::function, .function = function};
    }
  }
  frame.context.suggest(frame.error(member.token_span(), "`{}` has no function `{}`",
                                    member[0].text(), member.token_text()),
                        member.token_text(), names);
  return of_value(frame.failed(member.span()));
}

ExpressionId read_entry(Frame& frame, const Registry& registry, Syntax member) {
  const std::string_view key = member.token_text();
  if (const auto entry = registry.entries.find(std::string(key)); entry != registry.entries.end()) {
    return frame.constant(entry->second, member.span());
  }
  const ExpressionId whole = frame.constant(registry.whole, member[0].span());
  if (find_method(frame, frame.type_of(whole), key, member.token_span())) {
    return check_member(frame, whole, member);
  }
  if (!registry.is_damaged) {
    frame.context.suggest(frame.error(member.token_span(), "the registry `{}` has no entry `{}`",
                                      member[0].text(), key),
                          key, {registry.keys.begin(), registry.keys.end()});
  }
  return frame.failed(member.span());
}

Meaning resolve_member(Frame& frame, const Meaning& owner, Syntax member, TypeId hint,
                       Syntax arguments) {
  Context& context = frame.context;
  if (owner.kind == Kind::type) {
    return owner.type == error_type ? of_value(frame.failed(member.span()))
                                    : resolve_in_type(frame, owner.type, member);
  }
  if (owner.kind != Kind::symbol) {
    return of_value(check_member(frame, value_of(frame, owner, member[0], unknown_type), member));
  }
  const uint32_t id = owner.symbol.id;
  switch (owner.symbol.kind) {
    case SymbolKind::module:
      return of_symbol(frame, context.require_member(frame.scope, {id}, member), member, hint,
                       arguments);
    case SymbolKind::trait:
      return resolve_among(frame, context.program.traits[{id}].methods, member);
    case SymbolKind::port:
      return resolve_among(frame, context.ports[id].functions, member);
    default:
      return of_value(read_entry(frame, context.registries[id], member));
  }
}

Meaning with_arguments(Frame& frame, Meaning meaning, Syntax arguments) {
  if (meaning.kind == Kind::function) {
    meaning.arguments = arguments;
  } else if (arguments && !meaning.arguments &&
             (meaning.kind != Kind::value || !frame.has_error(meaning.value))) {
    frame.error(arguments.span(), "only a generic function or type takes type arguments");
  }
  return meaning;
}

}  // namespace

Meaning resolve_static_member(Frame& frame, const Meaning& owner, Syntax member, TypeId hint,
                              Syntax arguments) {
  return with_arguments(frame, resolve_member(frame, owner, member, hint, arguments), arguments);
}

Meaning resolve_path(Frame& frame, Syntax syntax, TypeId hint) {
  Syntax arguments;
  if (syntax.is(NodeKind::instance)) {
    arguments = syntax[1];
    syntax = syntax[0];
  }
  switch (syntax.kind()) {
    case NodeKind::name:
    case NodeKind::name_pattern:
      return with_arguments(frame, resolve_name(frame, syntax, hint, arguments), arguments);
    case NodeKind::dot_name:
      return with_arguments(frame, resolve_dot_name(frame, syntax, hint), arguments);
    case NodeKind::member:
      return resolve_static_member(frame, resolve_path(frame, syntax[0], unknown_type), syntax,
                                   hint, arguments);
    default:
      return with_arguments(frame, of_value(infer(frame, syntax, hint)), arguments);
  }
}

ExpressionId value_of(Frame& frame, const Meaning& meaning, Syntax syntax, TypeId hint) {
  const Span span = syntax.span();
  switch (meaning.kind) {
    case Kind::value:
      return meaning.value;
    case Kind::function:
      return function_value(frame, meaning, hint, span);
    case Kind::variant:
      if (frame.context[hint].kind == TypeKind::function) {
        frame.error(span, "a variant is not a function")
            .help(fmt::format("write `|x| {}(x)`", syntax.text()));
        break;
      }
      return construct(frame, meaning.type, meaning.variant, {}, hint, span);
    case Kind::type:
      if (meaning.type != error_type) {
        const Record* const record = frame.context.record(meaning.type);
        frame.error(span, "`{}` is a type, not a value", syntax.text())
            .help(record != nullptr && record->is_enum
                      ? fmt::format("name a variant, as in `{}.Variant`", syntax.text())
                      : fmt::format("to make one, write `{}(...)`", syntax.text()));
      }
      break;
    case Kind::symbol:
      if (meaning.symbol.kind == SymbolKind::registry) {
        return frame.constant(frame.context.registries[meaning.symbol.id].whole, span);
      }
      frame.error(span, "`{}` is {}, not a value", syntax.text(), noun_for(meaning.symbol));
      break;
  }
  return frame.failed(span);
}

uint32_t find_variant(const Record& record, std::string_view name) {
  const auto found = std::ranges::find(record.variants, name, &Variant::name);
  return found == record.variants.end() ? no_index
                                        : static_cast<uint32_t>(found - record.variants.begin());
}

void report_unknown_variant(Frame& frame, TypeId type, Syntax name) {
  Context& context = frame.context;
  if (context.record_sources[context[type].id].is_damaged) {
    return;
  }
  std::vector<std::string_view> names;
  for (const Variant& variant : context.record(type)->variants) {
    names.push_back(variant.name);
  }
  context.suggest(frame.error(name.token_span(), "`{}` has no variant `{}`",
                              context.record(type)->name, name.token_text()),
                  name.token_text(), std::move(names));
}

}  // namespace apsis::lang
