// From types as they are written to `TypeId`s.

#include <algorithm>

#include "lang/check/declarations/declarations.h"

namespace apsis::lang {
namespace {

std::vector<TypeId> resolve_all(Context& context, const Scope& scope, Syntax parent) {
  std::vector<TypeId> types;
  types.reserve(parent.size());
  for (const Syntax child : parent) {
    types.push_back(resolve_type(context, scope, child));
  }
  return types;
}

TypeId expand(Context& context, Alias& alias, Syntax use) {
  if (alias.progress == Progress::done) {
    return alias.type;
  }
  if (alias.progress == Progress::begun) {
    context.diagnostics.error(use.span(), "the type `{}` is defined by itself", use.token_text())
        .help("a type that holds itself must be a struct or an enum");
    return error_type;
  }
  if (context.depth > longest_chain) {
    context.diagnostics.error(use.span(), "aliases are nested more than {} deep", longest_chain);
    return error_type;
  }
  alias.progress = Progress::begun;
  alias.type = resolve_type(context, alias.scope, alias.syntax[2]);
  alias.progress = Progress::done;
  return alias.type;
}

TypeId resolve_function_type(Context& context, const Scope& scope, Syntax syntax) {
  std::vector<Parameter> parameters;
  for (const Syntax each : syntax[0]) {
    parameters.push_back(
        {.type = resolve_type(context, scope, each), .is_lent = each.has(NodeFlag::mut)});
  }
  if (parameters.size() > most_parameters) {
    context.diagnostics.error(syntax.span(), "a function may have at most {} parameters",
                              most_parameters);
  }
  return context.type_of_function(
      parameters, syntax[1] ? resolve_type(context, scope, syntax[1]) : Types::unit);
}

TypeId resolve_named_type(Context& context, const Scope& scope, Syntax syntax,
                          Arguments arguments) {
  if (const TypeId generic = find_generic(context, scope, syntax.token_text());
      generic && !syntax[0]) {
    return type_of_symbol(context, scope, {SymbolKind::simple_type, generic.index}, syntax,
                          syntax[1], arguments);
  }
  return type_of_symbol(context, scope, resolve_symbol(context, scope, syntax, "type"), syntax,
                        syntax[1], arguments);
}

TypeId resolve_any(Context& context, const Scope& scope, Syntax syntax, Arguments arguments) {
  switch (syntax.kind()) {
    case NodeKind::named_type:
      return resolve_named_type(context, scope, syntax, arguments);
    case NodeKind::array_type:
      return context.array_of(resolve_type(context, scope, syntax[0]));
    case NodeKind::optional_type:
      return context.option_of(resolve_type(context, scope, syntax[0]));
    case NodeKind::map_type:
      return context.record_of(context.program.map, resolve_all(context, scope, syntax));
    case NodeKind::tuple_type:
      return context.program.types.add({TypeKind::tuple, 0, resolve_all(context, scope, syntax)});
    case NodeKind::function_type:
      return resolve_function_type(context, scope, syntax);
    default:
      return error_type;
  }
}

}  // namespace

std::string_view noun_for(const Symbol& symbol) {
  switch (symbol.kind) {
    case SymbolKind::function:
      return "a function";
    case SymbolKind::constant:
      return "a constant";
    case SymbolKind::trait:
      return "a trait";
    case SymbolKind::module:
      return "a module";
    case SymbolKind::port:
      return "a port";
    case SymbolKind::registry:
      return "a registry";
    default:
      return "a type";
  }
}

TypeId find_generic(Context& context, const Scope& scope, std::string_view name) {
  if (name == "Self") {
    return scope.self;
  }
  for (const GenericId generic : scope.generics) {
    if (context.program.generics[generic].name == name) {
      return context.program.types.add({TypeKind::generic, generic.index});
    }
  }
  return {};
}

Symbol resolve_symbol(Context& context, const Scope& scope, Syntax syntax, std::string_view noun) {
  if (!syntax.is(NodeKind::named_type)) {
    if (!syntax.is(NodeKind::error)) {
      context.diagnostics.error(syntax.span(), "expected the name of a {}", noun);
    }
    return {};
  }
  if (!syntax[0]) {
    std::vector<std::string_view> generics;
    generics.reserve(scope.generics.size());
    for (const GenericId generic : scope.generics) {
      generics.push_back(context.program.generics[generic].name);
    }
    return context.require(scope, syntax, noun, std::move(generics));
  }
  const Symbol outer = resolve_symbol(context, scope, syntax[0], "module");
  if (outer.kind == SymbolKind::module) {
    return context.require_member(scope, {outer.id}, syntax);
  }
  if (outer.kind != SymbolKind::error) {
    context.diagnostics.error(syntax[0].span(), "`{}` is {}, not a module", syntax[0].text(),
                              noun_for(outer));
  }
  return {};
}

TraitId resolve_trait(Context& context, const Scope& scope, Syntax syntax) {
  const Symbol symbol = resolve_symbol(context, scope, syntax, "trait");
  if (symbol.kind == SymbolKind::trait) {
    if (syntax[1].size() > 0) {
      context.diagnostics.error(syntax[1].span(), "a trait takes no type arguments");
    }
    return {symbol.id};
  }
  if (symbol.kind != SymbolKind::error) {
    context.diagnostics.error(syntax.span(), "`{}` is {}, not a trait", syntax.text(),
                              noun_for(symbol));
  }
  return {};
}

TypeId type_of_symbol(Context& context, const Scope& scope, const Symbol& symbol, Syntax name,
                      Syntax list, Arguments arguments) {
  std::vector<TypeId> types = list ? resolve_all(context, scope, list) : std::vector<TypeId>{};
  const auto take = [&](size_t count) {
    if (types.empty() && arguments == Arguments::inferred) {
      types.resize(count, unknown_type);
    } else if (types.size() != count) {
      context.diagnostics.error(name.span(), "`{}` takes {} type argument{}, not {}",
                                name.token_text(), count, count == 1 ? "" : "s", types.size());
      types.assign(count, error_type);
    }
    return types;
  };
  switch (symbol.kind) {
    case SymbolKind::error:
      return error_type;
    case SymbolKind::simple_type:
      take(0);
      return {symbol.id};
    case SymbolKind::pointer_type:
      return context.program.types.add({TypeKind::pointer, 0, take(1)});
    case SymbolKind::record:
      return context.record_of({symbol.id},
                               take(context.program.records[{symbol.id}].generics.size()));
    case SymbolKind::alias: {
      Alias& alias = context.aliases[symbol.id];
      take(alias.scope.generics.size());
      return context.program.types.substitute(expand(context, alias, name),
                                              {alias.scope.generics, types});
    }
    default:
      break;
  }
  Diagnostic& diagnostic = context.diagnostics.error(name.span(), "`{}` is {}, not a type",
                                                     name.token_text(), noun_for(symbol));
  if (symbol.kind == SymbolKind::trait) {
    diagnostic.help(fmt::format("use a generic, as in `<T: {}>`, or an enum", name.token_text()));
  }
  return error_type;
}

TypeId resolve_type(Context& context, const Scope& scope, Syntax syntax, Arguments arguments) {
  ++context.depth;
  const TypeId type = resolve_any(context, scope, syntax, arguments);
  --context.depth;
  if (context.program.types.size_of(type) > largest_type) {
    context.diagnostics.error(syntax.span(), "this type has more than {} parts", largest_type);
    return error_type;
  }
  return type;
}

void add_generics(Context& context, Scope& scope, Syntax list) {
  for (const Syntax generic : list) {
    const std::string_view name = generic.is(NodeKind::generic) ? generic.token_text() : "";
    if (scope.generics.size() == most_parameters) {
      context.diagnostics.error(generic.span(), "there may be at most {} generics",
                                most_parameters);
      return;
    }
    if (!name.empty() && find_generic(context, scope, name)) {
      context.diagnostics.error(generic.token_span(), "there is already a generic called `{}`",
                                name);
    }
    scope.generics.push_back(context.program.generics.add({name}));
  }
}

void bound_generics(Context& context, const Scope& scope, Syntax list) {
  for (const Syntax generic : list) {
    const TypeId type = generic.is(NodeKind::generic)
                            ? find_generic(context, scope, generic.token_text())
                            : TypeId{};
    if (!type || context[type].kind != TypeKind::generic) {
      continue;
    }
    for (const Syntax bound : generic) {
      if (const TraitId trait = resolve_trait(context, scope, bound)) {
        context.program.generics[context[type].generic()].bounds.push_back(trait);
      } else {
        context.unsure_generics.push_back(context[type].generic());
      }
    }
  }
}

}  // namespace apsis::lang
