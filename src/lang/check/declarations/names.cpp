// The names that modules declare and that files import.

#include <algorithm>
#include <array>

#include "lang/check/declarations/declarations.h"

namespace apsis::lang {
namespace {

void add_built_in_names(Context& context) {
  const auto add = [&](std::string_view name, TypeKind kind) {
    context.built_in[name] = {SymbolKind::simple_type, Types::of(kind).index};
  };
  auto kind = static_cast<uint8_t>(TypeKind::never);
  for (const char* const name : {"never", "bool", "i8", "i16", "i32", "i64", "u8", "u16", "u32",
                                 "u64", "f32", "f64", "string"}) {
    add(name, static_cast<TypeKind>(kind++));
  }
  add("int", TypeKind::i64);
  add("float", TypeKind::f64);
  context.built_in["Pointer"] = {SymbolKind::pointer_type};
}

void add_name(Context& context, const Scope& scope, Syntax syntax, SymbolKind kind, size_t id) {
  const std::string_view name = syntax.token_text();
  const Symbol symbol{kind, static_cast<uint32_t>(id), scope.module, syntax.has(NodeFlag::pub),
                      syntax.token_span()};
  if (context.built_in.contains(name) || name == "Self" || name == "self") {
    context.diagnostics.error(symbol.span, "`{}` is built in, and cannot be declared", name);
  } else if (const auto [first, is_new] = context.modules[scope.module.index].emplace(name, symbol);
             !is_new) {
    context.report_duplicate(symbol.span, name, first->second.span);
  }
}

void collect_record(Context& context, Scope scope, Syntax syntax) {
  add_generics(context, scope, syntax[1]);
  const RecordId record = context.program.records.add({.name = syntax.token_text(),
                                                       .span = syntax.token_span(),
                                                       .module = scope.module,
                                                       .is_enum = syntax.is(NodeKind::enumeration),
                                                       .generics = scope.generics});
  scope.self = context.record_of(record, context.types_of(scope.generics));
  add_name(context, scope, syntax, SymbolKind::record, record.index);
  context.record_sources.push_back({syntax, std::move(scope)});
}

void collect_trait(Context& context, Scope scope, Syntax syntax) {
  const TraitId trait{context.program.traits.size()};
  scope.generics = {context.program.generics.add({"Self", {trait}})};
  scope.self = context.types_of(scope.generics)[0];
  context.program.traits.add({.name = syntax.token_text(),
                              .span = syntax.token_span(),
                              .module = scope.module,
                              .self = scope.generics[0]});
  add_name(context, scope, syntax, SymbolKind::trait, trait.index);
  context.trait_sources.push_back({syntax, std::move(scope)});
}

void collect_port(Context& context, const Scope& scope, Syntax syntax) {
  Port port{syntax};
  for (const Syntax member : syntax[1]) {
    if (member.is(NodeKind::function)) {
      port.functions.push_back(declare_function(context, scope, member, syntax.token_text()));
    }
  }
  add_name(context, scope, syntax, SymbolKind::port, context.ports.size());
  context.ports.push_back(std::move(port));
}

void collect_test(Context& context, const Scope& scope, Syntax syntax) {
  const Workspace& workspace = context.workspace;
  if (context.is_standard(scope) && scope.module != workspace.root) {
    return;
  }
  context.program.tests.push_back(context.add_function({.name = plain_text(context, syntax[1]),
                                                        .span = syntax[1].span(),
                                                        .kind = FunctionKind::test},
                                                       {syntax, scope}));
}

void collect(Context& context, const Scope& scope, Syntax syntax) {
  switch (syntax.kind()) {
    case NodeKind::function: {
      const FunctionId function = declare_function(context, scope, syntax);
      if (syntax.token().kind == TokenKind::name) {
        add_name(context, scope, syntax, SymbolKind::function, function.index);
      }
      return;
    }
    case NodeKind::structure:
    case NodeKind::enumeration:
      collect_record(context, scope, syntax);
      return;
    case NodeKind::constant: {
      const FunctionId function = context.add_function({.name = std::string(syntax.token_text()),
                                                        .span = syntax.token_span(),
                                                        .kind = FunctionKind::constant,
                                                        .result = unknown_type},
                                                       {syntax, scope});
      add_name(context, scope, syntax, SymbolKind::constant, function.index);
      break;
    }
    case NodeKind::alias:
      add_name(context, scope, syntax, SymbolKind::alias, context.aliases.size());
      add_generics(context, context.aliases.emplace_back(Alias{syntax, scope}).scope, syntax[1]);
      break;
    case NodeKind::trait:
      collect_trait(context, scope, syntax);
      break;
    case NodeKind::port:
      collect_port(context, scope, syntax);
      break;
    case NodeKind::registry:
      add_name(context, scope, syntax, SymbolKind::registry, context.registries.size());
      context.registries.push_back({syntax, scope});
      break;
    case NodeKind::implementation:
      context.implementations.push_back({syntax, scope});
      break;
    case NodeKind::binding:
      context.bindings.push_back({syntax, scope});
      break;
    case NodeKind::extension:
      context.extensions.push_back({syntax, scope});
      break;
    case NodeKind::test:
      collect_test(context, scope, syntax);
      break;
    case NodeKind::use:
      break;
    default:
      context.has_lost_names[scope.module.index] = true;
      return;
  }
  Attributes(context, syntax).refuse_the_rest();
}

ModuleId find_module(const Workspace& workspace, std::string_view name) {
  const auto found = std::ranges::find(workspace.modules, name, &Module::name);
  return found == workspace.modules.end()
             ? ModuleId{}
             : ModuleId{static_cast<uint32_t>(found - workspace.modules.begin())};
}

Symbol resolve_import(Context& context, const Scope& scope, const std::string& path, Syntax use,
                      Syntax import) {
  const Workspace& workspace = context.workspace;
  const std::string whole =
      fmt::format("{}{}{}", path, path.empty() ? "" : ".", import.token_text());
  if (const ModuleId module = find_module(workspace, whole)) {
    return {SymbolKind::module, module.index, module};
  }
  if (const ModuleId module = find_module(workspace, path)) {
    return context.require_member(scope, module, import);
  }
  const bool is_path_at_fault = use[2].size() > 1 || (use[1].size() > 1);
  const std::string& missing = is_path_at_fault ? path : whole;
  const std::vector<std::string> known =
      workspace.list_modules ? workspace.list_modules() : std::vector<std::string>{};
  context.suggest(context.diagnostics.error(use.span(), "there is no module `{}`", missing)
                      .help("a module is a folder of `.aps` files"),
                  missing, {known.begin(), known.end()});
  return {};
}

void add_imports(Context& context, const Scope& scope, Syntax use) {
  if (use.has(NodeFlag::damaged)) {
    context.has_lost_names[scope.module.index] = true;
    return;
  }
  std::string path;
  for (const Syntax name : use[1]) {
    path += fmt::format("{}{}", path.empty() ? "" : ".", name.token_text());
  }
  for (const Syntax import : use[2]) {
    const Syntax name = import[0] ? import[0] : import;
    Symbol symbol = resolve_import(context, scope, path, use, import);
    symbol.span = name.token_span();
    const Names& own = context.modules[scope.module.index];
    const auto [first, is_new] =
        context.imports[scope.file.index].emplace(name.token_text(), symbol);
    const auto declared = own.find(name.token_text());
    if (!is_new || declared != own.end()) {
      context.diagnostics.error(symbol.span, "the name `{}` is taken", name.token_text())
          .note(is_new ? declared->second.span : first->second.span, "by this")
          .help("import it under another name, with `as`");
    }
  }
}

template <typename Visit>
void for_each_declaration(const Workspace& workspace, const Visit& visit) {
  for (ModuleId module{0}; module.index < workspace.modules.size(); ++module.index) {
    for (const Tree* const tree : workspace.modules[module].files) {
      const Scope scope{module, tree->file};
      for (const Syntax declaration : Syntax(*tree, tree->root)) {
        visit(scope, declaration);
      }
    }
  }
}

}  // namespace

void collect_names(Context& context) {
  const Workspace& workspace = context.workspace;
  add_built_in_names(context);
  context.modules.resize(workspace.modules.size());
  context.has_lost_names.resize(workspace.modules.size());
  context.imports.resize(workspace.sources.count());
  for_each_declaration(workspace,
                       [&](const Scope& scope, Syntax syntax) { collect(context, scope, syntax); });
  for_each_declaration(workspace, [&](const Scope& scope, Syntax syntax) {
    if (syntax.is(NodeKind::use)) {
      add_imports(context, scope, syntax);
    }
  });
}

bool has_core(Context& context) {
  bool has_all = true;
  const auto need = [&](SymbolKind kind, std::initializer_list<std::string_view> names) {
    const Names& core = context.modules[context.workspace.core.index];
    for (const std::string_view name : names) {
      if (const auto found = core.find(name); found == core.end() || found->second.kind != kind) {
        context.diagnostics.error({}, "the standard library lacks `{}`", name);
        has_all = false;
      }
    }
  };
  need(SymbolKind::record, {"Option", "Result", "Map", "Set", "Box", "Range", "Format"});
  need(SymbolKind::trait, {"Number", "Integer", "Real", "Ordered", "Equal"});
  need(SymbolKind::function,
       {"interpolate", "interpolate_as", "expect_failed", "trap", "expect_sides_failed",
        "exit_status_of", "variant_of", "parallel_for"});
  if (has_all) {
    Program& program = context.program;
    context.parallel_for = {context.core("parallel_for")};
    program.option = {context.core("Option")};
    program.result = {context.core("Result")};
    program.map = {context.core("Map")};
    program.traits[{context.core("Number")}].role = TraitRole::number;
    program.traits[{context.core("Integer")}].role = TraitRole::integer;
    program.traits[{context.core("Real")}].role = TraitRole::real;
    program.traits[{context.core("Ordered")}].role = TraitRole::ordered;
  }
  return has_all;
}

}  // namespace apsis::lang
