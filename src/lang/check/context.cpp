#include "lang/check/context.h"

#include <algorithm>

#include "documents/suggestion.h"

namespace apsis::lang {
namespace {

/// What other languages call some of our names.
std::string_view our_name_for(std::string_view name) {
  static const std::unordered_map<std::string_view, std::string_view> names{
      {"String", "string"}, {"str", "string"},     {"double", "float"}, {"number", "float"},
      {"boolean", "bool"},  {"usize", "int"},      {"null", "none"},    {"nil", "none"},
      {"None", "none"},     {"True", "true"},      {"False", "false"},  {"this", "self"},
      {"println", "print"}, {"panic", "trap"},     {"Ok", ".Ok"},       {"Err", ".Error"},
      {"Error", ".Error"},  {"Some", ".Some"},     {"Vec", "[T]"},      {"Array", "[T]"},
      {"List", "[T]"},      {"HashMap", "[K: V]"}, {"void", "()"},      {"len", "value.len"}};
  const auto found = names.find(name);
  return found == names.end() ? std::string_view() : found->second;
}

const Symbol* find_in(const Names& names, std::string_view name) {
  const auto found = names.find(name);
  return found == names.end() ? nullptr : &found->second;
}

/// How to reach a name that a module has but that the file has not asked for.
std::string advice_to_import(const Context& context, const Scope& scope, std::string_view name) {
  for (uint32_t module = 0; module < context.modules.size(); ++module) {
    if (const Symbol* const symbol = find_in(context.modules[module], name);
        symbol != nullptr && context.can_see(scope, symbol->module, symbol->is_public)) {
      return fmt::format("add `use {}.{}`", context.workspace.modules[{module}].name, name);
    }
  }
  if (context.workspace.list_modules) {
    for (const std::string& module : context.workspace.list_modules()) {
      if (module == name || module.ends_with(fmt::format(".{}", name))) {
        return fmt::format("add `use {}`", module);
      }
    }
  }
  return {};
}

}  // namespace

std::vector<TypeId> Context::types_of(std::span<const GenericId> generics) {
  std::vector<TypeId> types;
  types.reserve(generics.size());
  for (const GenericId generic : generics) {
    types.push_back(program.types.add({TypeKind::generic, generic.index}));
  }
  return types;
}

TypeId Context::type_of_function(std::span<const Parameter> parameters, TypeId result) {
  if (parameters.size() > most_parameters) {
    return error_type;
  }
  Type type{TypeKind::function};
  for (const Parameter& parameter : parameters) {
    type.id |= static_cast<uint32_t>(parameter.is_lent) << type.parts.size();
    type.parts.push_back(parameter.type);
  }
  type.parts.push_back(result);
  return program.types.add(std::move(type));
}

const Record* Context::record(TypeId type) const {
  return (*this)[type].kind == TypeKind::record ? &program.records[(*this)[type].record()]
                                                : nullptr;
}

FunctionId Context::add_function(Function function, FunctionSource source) {
  function.module = source.scope.module;
  function.generics = source.scope.generics;
  program.functions.push_back(std::move(function));
  function_sources.push_back(std::move(source));
  return {static_cast<uint32_t>(function_sources.size() - 1)};
}

const Symbol* Context::find(const Scope& scope, std::string_view name) const {
  for (const Names* const names : {&imports[scope.file.index], &modules[scope.module.index]}) {
    if (const Symbol* const symbol = find_in(*names, name)) {
      return symbol;
    }
  }
  if (const Symbol* const symbol = find_in(modules[workspace.core.index], name);
      symbol != nullptr && (symbol->is_public || is_standard(scope))) {
    return symbol;
  }
  return find_in(built_in, name);
}

Symbol Context::require(const Scope& scope, Syntax name, std::string_view noun,
                        std::vector<std::string_view> locals) {
  const std::string_view text = name.token_text();
  if (const Symbol* const symbol = find(scope, text)) {
    return *symbol;
  }
  if (has_lost_names[scope.module.index]) {
    return {};
  }
  Diagnostic& diagnostic = diagnostics.error(name.token_span(), "unknown {} `{}`", noun, text);
  if (const std::string_view ours = our_name_for(text); !ours.empty()) {
    diagnostic.help(fmt::format("did you mean `{}`?", ours));
  } else if (wants_advice() &&
             diagnostic.help(advice_to_import(*this, scope, text)).advice.empty()) {
    for (const Names* const names : {&imports[scope.file.index], &modules[scope.module.index],
                                     &modules[workspace.core.index], &built_in}) {
      for (const auto& [known, symbol] : *names) {
        if ((symbol.is_public || symbol.module == scope.module) &&
            (noun == "name" || symbol.kind > SymbolKind::constant)) {
          locals.push_back(known);
        }
      }
    }
    suggest(diagnostic, text, std::move(locals));
  }
  return {};
}

Symbol Context::require_member(const Scope& scope, ModuleId module, Syntax name) {
  const std::string_view text = name.token_text();
  const std::string& owner = workspace.modules[module].name;
  if (const Symbol* const symbol = find_in(modules[module.index], text)) {
    if (!can_see(scope, module, symbol->is_public)) {
      diagnostics.error(name.token_span(), "`{}` is private to the module `{}`", text, owner)
          .note(symbol->span, "it is declared here, without `pub`");
    }
    return *symbol;
  }
  if (!has_lost_names[module.index]) {
    std::vector<std::string_view> known;
    for (const auto& [each, symbol] : modules[module.index]) {
      if (can_see(scope, module, symbol.is_public)) {
        known.push_back(each);
      }
    }
    suggest(diagnostics.error(name.token_span(), "the module `{}` has no `{}`", owner, text), text,
            std::move(known));
  }
  return {};
}

bool Context::can_see(const Scope& scope, ModuleId owner, bool is_public) const {
  const Module& module = workspace.modules[owner];
  return is_public || owner == scope.module || (module.is_standard && is_standard(scope)) ||
         std::ranges::count(module.friends, scope.module) > 0;
}

void Context::suggest(Diagnostic& diagnostic, std::string_view name,
                      std::vector<std::string_view> known) const {
  if (!wants_advice()) {
    return;
  }
  std::erase(known, std::string_view());
  std::ranges::sort(known);
  known.erase(std::ranges::unique(known).begin(), known.end());
  if (const std::string advice = documents::suggestion(name, known); !advice.empty()) {
    diagnostic.help(advice.substr(2));
  }
}

void Context::report_duplicate(const Span& span, std::string_view name, const Span& first) {
  diagnostics.error(span, "`{}` is declared twice", name)
      .note(first, "it was first declared here")
      .help("rename one of them");
}

}  // namespace apsis::lang
