// Traits and ports, and the `impl`s and `bind`s that answer them.

#include <algorithm>

#include "documents/suggestion.h"
#include "lang/check/declarations/declarations.h"

namespace apsis::lang {
namespace {

std::string_view bare_name(Context& context, FunctionId function) {
  return context.source(function).syntax.token_text();
}

/// Makes each trait list the bases of its bases too.
void inherit(Context& context, TraitId id, std::vector<Progress>& progress, int depth) {
  progress[id.index] = Progress::begun;
  Trait& trait = context.program.traits[id];
  for (const TraitId base : std::exchange(trait.bases, {})) {
    if (progress[base.index] == Progress::waiting && depth < longest_chain) {
      inherit(context, base, progress, depth + 1);
    }
    const std::vector<TraitId>& more = context.program.traits[base].bases;
    if (progress[base.index] == Progress::begun) {
      context.diagnostics.error(trait.span, "the trait `{}` is based on itself", trait.name);
    } else if (progress[base.index] == Progress::waiting ||
               trait.bases.size() + more.size() >= longest_chain) {
      context.diagnostics.error(trait.span, "a trait may have at most {} bases", longest_chain);
    } else {
      trait.bases.push_back(base);
      trait.bases.insert(trait.bases.end(), more.begin(), more.end());
    }
  }
  progress[id.index] = Progress::done;
}

bool defines(Syntax members, std::string_view name) {
  uint32_t index = 0;
  while (index < members.size() && members[index].token_text() != name) {
    ++index;
  }
  return index < members.size();
}

/// Declares the functions of an `impl` or a `bind`, and gives the one that answers each of `asked`.
std::vector<FunctionId> declare_answers(Context& context, const Scope& scope, Syntax members,
                                        std::span<const FunctionId> asked, std::string_view asker) {
  std::vector<FunctionId> answers(asked.size());
  std::vector<std::string_view> names;
  for (const FunctionId each : asked) {
    names.push_back(bare_name(context, each));
  }
  const std::string owner = scope.self ? context.name(scope.self) : std::string(asker);
  for (const Syntax member : members) {
    if (!member.is(NodeKind::function)) {
      continue;
    }
    const std::string_view name = member.token_text();
    const FunctionId function = declare_function(context, scope, member, owner);
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      if (!asker.empty()) {
        context.suggest(context.diagnostics.error(member.token_span(), "`{}` has no function `{}`",
                                                  asker, name),
                        name, names);
        // It is most likely the one that would be reported as missing.
        const auto meant = std::ranges::find(names, documents::nearest_name(name, names));
        if (meant != names.end() && !defines(members, *meant)) {
          answers[meant - names.begin()] = function;
        }
      }
    } else if (const FunctionId first = std::exchange(answers[found - names.begin()], function)) {
      context.report_duplicate(member.token_span(), name, context.program[first].span);
    }
  }
  return answers;
}

bool overlap(const Context& context, const Implementation& one, const Implementation& other) {
  const auto covers = [&](const Implementation& wide, const Implementation& narrow) {
    return wide.generics.empty()
               ? wide.type == narrow.type
               : Bindings(wide.generics).match(context.program.types, wide.type, narrow.type);
  };
  return context[one.type].kind != TypeKind::generic &&
         context[other.type].kind != TypeKind::generic &&
         (covers(one, other) || covers(other, one));
}

void add_implementation(Context& context, const Scope& scope, Syntax syntax) {
  const TraitId id = resolve_trait(context, scope, syntax[2]);
  if (!id || context.has_error(scope.self)) {
    context.unsure_heads.push_back(head_of(context[scope.self]));
    declare_answers(context, scope, syntax[4], {}, {});
    return;
  }
  Trait& trait = context.program.traits[id];
  Implementation made{scope.generics, scope.self, syntax[3].span(),
                      declare_answers(context, scope, syntax[4], trait.methods, trait.name)};
  const auto first = std::ranges::find_if(trait.implementations, [&](const Implementation& other) {
    return overlap(context, made, other);
  });
  if (trait.role != TraitRole::none && trait.role != TraitRole::ordered) {
    context.diagnostics.error(syntax[2].span(), "only the built-in numbers are `{}`", trait.name)
        .help("declare operators instead, as in `operator +(a: T, b: T) -> T`");
  } else if (const Record* const record = context.record(scope.self);
             context.workspace.modules[trait.module].is_standard && !context.is_standard(scope) &&
             (record == nullptr || context.workspace.modules[record->module].is_standard)) {
    context.diagnostics
        .error(made.span, "only the standard library can implement `{}` for `{}`", trait.name,
               context.name(made.type))
        .help("wrap it in a struct of your own");
  } else if (first != trait.implementations.end()) {
    context.diagnostics
        .error(made.span, "`{}` already implements `{}`", context.name(made.type), trait.name)
        .note(first->span, "here");
  } else {
    trait.implementations.push_back(std::move(made));
  }
}

/// What an `impl` is for, or an error if its generics could not be told from that.
TypeId resolve_subject(Context& context, const Scope& scope, Syntax syntax) {
  const TypeId type = resolve_type(context, scope, syntax);
  if (context[type].kind == TypeKind::generic && !context.is_standard(scope)) {
    context.diagnostics.error(syntax.span(), "an `impl` cannot be for every type")
        .help("write a generic function instead");
    return error_type;
  }
  Bindings bindings(scope.generics);
  bindings.match(context.program.types, type, type);
  if (const auto unused = std::ranges::find(bindings.types, unknown_type);
      unused != bindings.types.end() && !context.has_error(type)) {
    context.diagnostics.error(
        syntax.span(), "this type does not use the generic `{}`",
        context.program.generics[scope.generics[unused - bindings.types.begin()]].name);
    return error_type;
  }
  return type;
}

bool has_same_generics(const Context& context, std::span<const GenericId> asked,
                       std::span<const GenericId> answered) {
  return std::ranges::equal(asked, answered, [&](GenericId one, GenericId other) {
    return context.program.generics[one].bounds == context.program.generics[other].bounds;
  });
}

void check_answer(Context& context, FunctionId asked_id, FunctionId answer_id, TypeId self) {
  const Function& asked = context.program[asked_id];
  const Function& answer = context.program[answer_id];
  const FunctionSource& source = context.source(answer_id);
  const FunctionSource& asked_source = context.source(asked_id);
  if (source.is_damaged || asked_source.is_damaged) {
    return;
  }
  const std::span own = std::span(answer.generics).subspan(source.outer_generics);
  if (!has_same_generics(context, std::span(asked.generics).subspan(asked_source.outer_generics),
                         own)) {
    context.diagnostics.error(answer.span, "`{}` must have the same generics", answer.name)
        .note(asked.span, "as this");
    return;
  }
  std::vector<TypeId> types = context.types_of(own);
  if (self) {
    types.insert(types.begin(), self);
  }
  const TypeId wanted = context.program.types.substitute(
      context.type_of_function(asked.parameters, asked.result), {asked.generics, types});
  const TypeId given = context.type_of_function(answer.parameters, answer.result);
  if (context.has_error(wanted) || context.has_error(given)) {
    return;
  }
  if (wanted != given) {
    context.diagnostics
        .error(answer.span, "`{}` must be `{}`, not `{}`", answer.name, context.name(wanted),
               context.name(given))
        .note(asked.span, "to answer this");
  } else if (asked.yields_place != answer.yields_place ||
             asked_source.has_self != source.has_self ||
             (source.is_unsafe && !asked_source.is_unsafe)) {
    context.diagnostics
        .error(answer.span, "`{}` must use `self`, `mut` and `unsafe` in the same way", answer.name)
        .note(asked.span, "as this");
  }
}

void check_answers(Context& context, std::span<const FunctionId> asked,
                   std::span<const FunctionId> answers, const Span& span, TypeId self) {
  for (size_t index = 0; index < asked.size(); ++index) {
    const Function& function = context.program[asked[index]];
    if (answers[index]) {
      check_answer(context, asked[index], answers[index], self);
    } else if (!context.source(asked[index]).syntax[4]) {
      context.diagnostics.error(span, "`{}` is missing", function.name)
          .note(function.span, "it is asked for here");
    }
  }
}

}  // namespace

void resolve_traits(Context& context) {
  for (TraitId id{0}; id.index < context.program.traits.size(); ++id.index) {
    const auto& [syntax, scope] = context.trait_sources[id.index];
    Trait& trait = context.program.traits[id];
    for (const Syntax base : syntax[1]) {
      if (const TraitId found = resolve_trait(context, scope, base)) {
        trait.bases.push_back(found);
      }
    }
    for (const Syntax member : syntax[2]) {
      if (!member.is(NodeKind::function)) {
        continue;
      }
      std::vector<FunctionId>& alike = context.trait_methods[member.token_text()];
      if (!alike.empty() && context.program[alike.back()].trait == id) {
        context.report_duplicate(member.token_span(), member.token_text(),
                                 context.program[alike.back()].span);
        continue;
      }
      const FunctionId method = declare_function(context, scope, member, trait.name);
      context.program[method].kind = FunctionKind::trait_method;
      context.program[method].trait = id;
      context.source(method).is_public = syntax.has(NodeFlag::pub);
      trait.methods.push_back(method);
      alike.push_back(method);
    }
  }
  std::vector<Progress> progress(context.program.traits.size());
  for (TraitId id{0}; id.index < progress.size(); ++id.index) {
    if (progress[id.index] == Progress::waiting) {
      inherit(context, id, progress, 0);
    }
  }
}

void resolve_implementations(Context& context) {
  for (auto& [syntax, scope] : context.implementations) {
    add_generics(context, scope, syntax[1]);
    bound_generics(context, scope, syntax[1]);
    scope.self = resolve_subject(context, scope, syntax[3]);
    if (syntax[2]) {
      add_implementation(context, scope, syntax);
    } else {
      declare_methods(context, scope, syntax[4]);
    }
  }
  for (const auto& [syntax, scope] : context.bindings) {
    const Symbol symbol = resolve_symbol(context, scope, syntax[1], "port");
    if (symbol.kind != SymbolKind::port) {
      if (symbol.kind != SymbolKind::error) {
        context.diagnostics.error(syntax[1].span(), "`{}` is {}, not a port", syntax[1].text(),
                                  noun_for(symbol));
      }
      declare_answers(context, scope, syntax[2], {}, {});
      continue;
    }
    Port& port = context.ports[symbol.id];
    const std::string_view name = port.syntax.token_text();
    port.answers = declare_answers(context, scope, syntax[2], port.functions, name);
    if (const Syntax first = std::exchange(port.binding, syntax)) {
      context.diagnostics.error(syntax[1].span(), "the port `{}` is bound twice", name)
          .note(first[1].span(), "it was first bound here");
    }
  }
}

void check_implementations(Context& context) {
  for (const Trait& trait : context.program.traits) {
    for (const Implementation& each : trait.implementations) {
      check_answers(context, trait.methods, each.methods, each.span, each.type);
      for (const TraitId base : trait.bases) {
        if (!implements(context.program, each.type, base)) {
          context.diagnostics.error(each.span, "`{}` must also implement `{}`, a base of `{}`",
                                    context.name(each.type), context.program.traits[base].name,
                                    trait.name);
        }
      }
    }
  }
  for (const Port& port : context.ports) {
    if (!port.binding) {
      context.diagnostics
          .error(port.syntax.token_span(), "nothing binds the port `{}`", port.syntax.token_text())
          .help(fmt::format("add `bind {} {{ ... }}` to one module", port.syntax.token_text()));
      continue;
    }
    check_answers(context, port.functions, port.answers, port.binding[1].span(), {});
  }
}

}  // namespace apsis::lang
