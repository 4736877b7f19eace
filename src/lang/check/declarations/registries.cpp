// A registry is a constant for each entry, and one for the map of them all.

#include "lang/check/bodies/expressions.h"
#include "lang/check/bodies/functions.h"
#include "lang/check/declarations/data.h"
#include "lang/check/declarations/declarations.h"

namespace apsis::lang {
namespace {

/// Its syntax is none if a data file gives it.
FunctionId add_entry(Context& context, Registry& registry, const Scope& scope, std::string_view key,
                     const Span& span, Syntax value) {
  const FunctionId entry =
      context.add_function({.name = fmt::format("{}.{}", registry.syntax.token_text(), key),
                            .span = span,
                            .kind = FunctionKind::constant,
                            .result = registry.entry_type},
                           {value, scope});
  if (const auto [first, is_new] = registry.entries.emplace(key, entry); is_new) {
    registry.keys.emplace_back(key);
  } else {
    context.report_duplicate(span, key, context.program[first->second].span);
  }
  return entry;
}

void add_file(Context& context, Registry& registry, const Scope& scope, Syntax path) {
  Workspace& workspace = context.workspace;
  const Result<FileId> file =
      workspace.load_data
          ? workspace.load_data(workspace.sources, scope.file, plain_text(context, path))
          : failure("no data files can be read here");
  if (!file) {
    context.diagnostics.error(path.span(), "{}", file.error().message);
    registry.is_damaged = true;
    return;
  }
  const Result<documents::Document> document =
      documents::Document::parse(workspace.sources.text(*file), workspace.sources.name(*file));
  if (!document) {
    context.diagnostics.error(span_at(context, *file, document.error().location), "{}",
                              document.error().message);
    registry.is_damaged = true;
    return;
  }
  for (const auto& [key, value] : entries_of(document->root())) {
    const Span span = span_at(context, *file, document->root().location_of_key(key));
    Frame frame(context, add_entry(context, registry, scope, key, span, {}));
    finish(frame, read_data(frame, *file, value, registry.entry_type));
  }
}

/// `syntax` is the `registry` or an `extension`, whose last two children are alike.
void add_entries(Context& context, Registry& registry, const Scope& scope, Syntax syntax) {
  registry.is_damaged = registry.is_damaged || syntax.has(NodeFlag::damaged);
  if (syntax[2].is(NodeKind::string)) {
    add_file(context, registry, scope, syntax[2]);
  }
  for (const Syntax entry : syntax[3]) {
    if (entry.is(NodeKind::argument) && entry.has(NodeFlag::labelled)) {
      add_entry(context, registry, scope, entry.token_text(), entry.token_span(), entry[0]);
    }
  }
}

Symbol find_extended(Context& context, const Scope& scope, Syntax path) {
  if (path.is(NodeKind::name)) {
    return context.require(scope, path, "registry");
  }
  const Symbol outer =
      path.is(NodeKind::member) ? find_extended(context, scope, path[0]) : Symbol{};
  if (outer.kind == SymbolKind::module) {
    return context.require_member(scope, {outer.id}, path);
  }
  if (outer.kind != SymbolKind::error ||
      (!path.is(NodeKind::member) && !path.is(NodeKind::error))) {
    context.diagnostics.error(path.span(), "expected the name of a registry");
  }
  return {};
}

void extend(Context& context, const Scope& scope, Syntax syntax) {
  const Symbol symbol = find_extended(context, scope, syntax[1]);
  if (symbol.kind != SymbolKind::registry) {
    if (symbol.kind != SymbolKind::error) {
      context.diagnostics.error(syntax[1].span(), "`{}` is {}, not a registry", syntax[1].text(),
                                noun_for(symbol));
    }
    return;
  }
  Registry& registry = context.registries[symbol.id];
  if (!registry.syntax.has(NodeFlag::open) && registry.scope.module != scope.module) {
    context.diagnostics
        .error(syntax[1].span(), "other modules cannot add to `{}`", syntax[1].text())
        .note(registry.syntax.token_span(), "it is declared here, without `open`");
  }
  add_entries(context, registry, scope, syntax);
}

void make_whole(Context& context, Registry& registry) {
  const Span span = registry.syntax.token_span();
  const TypeId type = context.record_of(context.program.map, {string_type, registry.entry_type});
  registry.whole = context.add_function({.name = std::string(registry.syntax.token_text()),
                                         .span = span,
                                         .kind = FunctionKind::constant,
                                         .result = type},
                                        {.scope = registry.scope});
  Frame frame(context, registry.whole);
  Expressions keys;
  Expressions values;
  for (const std::string& key : registry.keys) {
    keys.push_back(frame.text(key, span));
    values.push_back(frame.constant(registry.entries[key], span));
  }
  finish(frame, make_map(frame, type, keys, values, span));
}

}  // namespace

void fill_registries(Context& context) {
  for (Registry& registry : context.registries) {
    registry.entry_type = resolve_type(context, registry.scope, registry.syntax[1]);
    add_entries(context, registry, registry.scope, registry.syntax);
  }
  for (const auto& [syntax, scope] : context.extensions) {
    extend(context, scope, syntax);
  }
  for (Registry& registry : context.registries) {
    make_whole(context, registry);
  }
}

}  // namespace apsis::lang
