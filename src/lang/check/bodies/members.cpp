// Fields, properties and the search for methods.

#include <algorithm>

#include "lang/check/bodies/calls.h"
#include "lang/syntax/literals.h"

namespace apsis::lang {
namespace {

constexpr uint64_t any_head = static_cast<uint64_t>(TypeKind::generic);

Fallbacks fallbacks_of(const Frame& frame) {
  return frame.context.is_standard(frame.scope) ? Fallbacks::all : Fallbacks::granted;
}

bool is_visible(Frame& frame, FunctionId method) {
  const FunctionSource& source = frame.context.source(method);
  return frame.context.can_see(frame.scope, source.scope.module, source.is_public);
}

std::span<const FunctionId> methods_named(const Context& context, uint64_t head,
                                          std::string_view name) {
  const auto found = context.methods.find({head, name});
  return found == context.methods.end() ? std::span<const FunctionId>() : found->second;
}

/// Of the generics of the method's `impl`; none if it is not for that type.
std::optional<Bindings> bind_owner(Context& context, FunctionId method, TypeId type) {
  const FunctionSource& source = context.source(method);
  Bindings bindings(std::span(source.scope.generics).first(source.outer_generics));
  return bindings.match(context.program.types, source.scope.self, type) ? std::optional(bindings)
                                                                        : std::nullopt;
}

FunctionId find_own_method(Frame& frame, uint64_t head, TypeId type, std::string_view name,
                           bool is_trusted) {
  Context& context = frame.context;
  FunctionId found;
  for (const FunctionId method : methods_named(context, head, name)) {
    const std::optional<Bindings> bindings = bind_owner(context, method, type);
    // A module's own method hides one that a library gains later.
    if (bindings && (is_trusted || is_visible(frame, method)) &&
        meets_bounds(context.program, *bindings, fallbacks_of(frame)) &&
        (!found || (!is_trusted && context.program[method].module == frame.scope.module))) {
      found = method;
    }
  }
  return found;
}

FunctionId find_trait_method(Frame& frame, TypeId type, std::string_view name, const Span& span) {
  Context& context = frame.context;
  const auto all = context.trait_methods.find(name);
  if (all == context.trait_methods.end()) {
    return {};
  }
  const auto is_standard = [&](FunctionId method) {
    return context.is_standard(context.source(method).scope);
  };
  FunctionId found;
  for (const FunctionId method : all->second) {
    const TraitId trait = context.program[method].trait;
    if (!is_visible(frame, method) ||
        !implements(context.program, type, trait, fallbacks_of(frame))) {
      continue;
    }
    if (found && is_standard(found) == is_standard(method)) {
      frame
          .error(span, "`{}` could be `{}` or `{}`", name, context.program[found].name,
                 context.program[method].name)
          .help(
              fmt::format("call it by its trait, as in `{}(value)`", context.program[method].name));
    }
    found = !found || is_standard(found) ? method : found;
  }
  return found;
}

/// Says why a method of that name does not serve. False if there is none.
bool explain_method(Frame& frame, TypeId type, Syntax member) {
  Context& context = frame.context;
  const std::string_view name = member.token_text();
  for (const FunctionId method : methods_named(context, head_of(context[type]), name)) {
    const FunctionSource& source = context.source(method);
    std::optional<Bindings> bindings = bind_owner(context, method, type);
    if (is_visible(frame, method) && !bindings) {
      frame.error(member.token_span(), "`{}` is for `{}`, not `{}`", name,
                  context.name(source.scope.self), context.name(type));
      return true;
    }
    if (is_visible(frame, method) && bindings) {
      return !check_bindings(frame, name, *bindings, member.token_span());
    }
    if (!context.is_standard(source.scope)) {
      frame
          .error(member.token_span(), "`{}` is private to the module `{}`",
                 context.program[method].name, context.workspace.modules[source.scope.module].name)
          .note(context.program[method].span, "it is declared here, without `pub`");
      return true;
    }
  }
  return false;
}

std::vector<std::string_view> member_names(Frame& frame, TypeId type, bool with_fields) {
  Context& context = frame.context;
  std::vector<std::string_view> names;
  if (const Record* const record = context.record(type);
      with_fields && record != nullptr && !record->is_enum) {
    for (const Field& field : record->variants[0].fields) {
      if (context.can_see(frame.scope, record->module, field.is_public)) {
        names.push_back(field.name);
      }
    }
  }
  for (const uint64_t head : {head_of(context[type]), any_head}) {
    for (auto each = context.methods.lower_bound({head, {}});
         each != context.methods.end() && each->first.first == head; ++each) {
      if (find_own_method(frame, head, type, each->first.second, false)) {
        names.push_back(each->first.second);
      }
    }
  }
  for (const auto& [name, methods] : context.trait_methods) {
    if (std::ranges::any_of(methods, [&](FunctionId method) {
          return !context.is_standard(context.source(method).scope) &&
                 implements(context.program, type, context.program[method].trait);
        })) {
      names.push_back(name);
    }
  }
  return names;
}

std::string advice_for_member(Frame& frame, TypeId type, Syntax member) {
  Context& context = frame.context;
  const std::string_view name = member.token_text();
  const TypeId inner = without_option(context, type);
  if (inner != type && (find_field(frame, inner, name) != no_index ||
                        find_method(frame, inner, name, member.token_span()))) {
    return "it may be `none`: use `?.`, `if let` or `??`";
  }
  if ((name == "length" || name == "size" || name == "count") &&
      find_method(frame, type, "len", {})) {
    return "did you mean `len`?";
  }
  if (name == "add" && find_method(frame, type, "push", {})) {
    return "did you mean `push`?";
  }
  if (const auto found = context.trait_methods.find(name); found != context.trait_methods.end()) {
    const std::string_view trait =
        context.program.traits[context.program[found->second[0]].trait].name;
    return context[type].kind == TypeKind::generic
               ? fmt::format("give it a bound, as in `<{}: {}>`", context.name(type), trait)
               : fmt::format("that comes with `impl {} for {}`", trait, context.name(type));
  }
  if (const Symbol* const symbol = context.find(frame.scope, name);
      symbol != nullptr && symbol->kind == SymbolKind::function) {
    return fmt::format("it is a function: write `{}(...)`", name);
  }
  return {};
}

bool is_unsure(const Context& context, TypeId id) {
  const Type& type = context[id];
  return context.has_error(id) || std::ranges::count(context.unsure_heads, head_of(type)) > 0 ||
         (type.kind == TypeKind::record && context.record_sources[type.id].is_damaged) ||
         (type.kind == TypeKind::generic &&
          std::ranges::count(context.unsure_generics, type.generic()) > 0);
}

ExpressionId check_position(Frame& frame, ExpressionId whole, Syntax member) {
  const Type& type = frame.context[frame.type_of(whole)];
  const uint64_t index = integer_value(member);
  if (type.kind != TypeKind::tuple || index >= type.parts.size()) {
    frame.error(member.token_span(), "`{}` has no field `{}`", frame.name_of_type(whole), index)
        .help(type.kind == TypeKind::array ? fmt::format("write `[{}]`", index) : "");
    return frame.failed(member.span());
  }
  return frame.field(whole, static_cast<uint32_t>(index), member.span());
}

}  // namespace

FunctionId find_method(Frame& frame, TypeId type, std::string_view name, const Span& span,
                       bool is_trusted) {
  if (frame.context[type].kind <= TypeKind::never) {
    return {};
  }
  for (const uint64_t head : {head_of(frame.context[type]), any_head}) {
    if (const FunctionId method = find_own_method(frame, head, type, name, is_trusted)) {
      return method;
    }
  }
  return find_trait_method(frame, type, name, span);
}

std::vector<TypeId> types_for_method(Frame& frame, FunctionId method, TypeId type) {
  Bindings bindings(frame.context.program[method].generics);
  if (const TypeId self = frame.context.source(method).scope.self; self && type) {
    bindings.match(frame.context.program.types, self, type);
  }
  return bindings.types;
}

uint32_t find_field(Frame& frame, TypeId type, std::string_view name) {
  const Record* const record = frame.context.record(type);
  if (record == nullptr || record->is_enum) {
    return no_index;
  }
  const std::vector<Field>& fields = record->variants[0].fields;
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found == fields.end() ||
                 !frame.context.can_see(frame.scope, record->module, found->is_public)
             ? no_index
             : static_cast<uint32_t>(found - fields.begin());
}

void report_unknown_member(Frame& frame, TypeId type, Syntax member, std::string_view noun) {
  Context& context = frame.context;
  const std::string_view name = member.token_text();
  if (is_unsure(context, type) || explain_method(frame, type, member)) {
    return;
  }
  if (const Record* const record = context.record(type);
      record != nullptr && !record->is_enum &&
      !context.workspace.modules[record->module].is_standard) {
    const std::vector<Field>& fields = record->variants[0].fields;
    if (const auto field = std::ranges::find(fields, name, &Field::name);
        field != fields.end() && find_field(frame, type, name) == no_index) {
      frame
          .error(member.token_span(), "the field `{}` is private to the module `{}`", name,
                 context.workspace.modules[record->module].name)
          .note(field->span, "it is declared here, without `pub`");
      return;
    }
  }
  const std::string advice = advice_for_member(frame, type, member);
  Diagnostic& diagnostic =
      frame.error(member.token_span(), "`{}` has no {} `{}`", context.name(type), noun, name)
          .help(advice);
  if (advice.empty() && context.wants_advice()) {
    context.suggest(diagnostic, name, member_names(frame, type, noun == "field"));
  }
}

ExpressionId check_member(Frame& frame, ExpressionId whole, Syntax member) {
  Context& context = frame.context;
  const Span span = member.span();
  const TypeId type = frame.type_of(whole);
  const std::string_view name = member.token_text();
  if (type == error_type) {
    return frame.failed(span);
  }
  if (member.token().kind == TokenKind::integer) {
    return check_position(frame, whole, member);
  }
  if (const uint32_t field = find_field(frame, type, name); field != no_index) {
    return frame.field(whole, field, span);
  }
  if (name == "value" && context.is(type, {context.core("Box")})) {
    return frame.item(frame.field(whole, 0, span), frame.integer(0, span), span);
  }
  const FunctionId method = find_method(frame, type, name, member.token_span());
  if (!method) {
    report_unknown_member(frame, type, member, "field");
  } else if (context.source(method).is_property) {
    return call_function(frame, {.type = type, .function = method}, {argument_of(frame, whole)},
                         unknown_type, span);
  } else {
    frame.error(member.token_span(), "`{}` is a method, not a field", name)
        .help(fmt::format("call it: `{}()`", name));
  }
  return frame.failed(span);
}

}  // namespace apsis::lang
