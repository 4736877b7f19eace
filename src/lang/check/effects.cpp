#include "lang/check/effects.h"

#include <algorithm>

namespace apsis::lang {
namespace {

struct Call {
  FunctionId function;
  Span span;
};

/// By function, those that call it.
using Callers = std::vector<std::vector<Call>>;

Callers find_callers(Program& program) {
  Callers callers(program.functions.size());
  for (FunctionId caller{0}; caller.index < callers.size(); ++caller.index) {
    for (const Expression& call : program[caller].body.expressions) {
      if (call.form != Form::call && call.form != Form::closure && call.form != Form::constant) {
        continue;
      }
      const Function& callee = program[{call.id}];
      if (callee.kind != FunctionKind::trait_method) {
        callers[call.id].push_back({caller, call.span});
        continue;
      }
      // Which answers a generic's call is not known yet.
      if (program.types[call.types[0]].kind != TypeKind::generic) {
        callers[resolve_method(program, {{call.id}, call.types}).function.index].push_back(
            {caller, call.span});
      }
    }
  }
  return callers;
}

void report(Context& context, const std::vector<Call>& reasons, FunctionId function,
            const Span& span, std::string_view what, std::string_view advice) {
  constexpr size_t most_notes = 8;
  Diagnostic& diagnostic =
      context.diagnostics.error(span, "{} cannot print, use files or the clock, or call C", what)
          .help(std::string(advice));
  for (; reasons[function.index].function && diagnostic.notes.size() < most_notes &&
         !context.workspace.modules[context.program[function].module].is_standard;
       function = reasons[function.index].function) {
    const Call& call = reasons[function.index];
    diagnostic.note(call.span,
                    fmt::format("{} `{}`", diagnostic.notes.empty() ? "it calls" : "which calls",
                                context.program[call.function].name));
  }
}

/// Whether a constant may keep the functions that it names, and not call them.
bool may_only_hold(const Program& program, const Function& constant) {
  return (program.types.mentions(constant.result, TypeKind::function) ||
          program.types.mentions(constant.result, TypeKind::record)) &&
         std::ranges::count(constant.body.expressions, Form::closure, &Expression::form) > 0;
}

/// By function, how many of its calls can lead to a cycle.
std::vector<size_t> count_ways_to_cycles(const Callers& callers) {
  std::vector<size_t> counts(callers.size());
  for (const std::vector<Call>& calls : callers) {
    for (const Call& call : calls) {
      ++counts[call.function.index];
    }
  }
  std::vector<uint32_t> ends;
  for (uint32_t function = 0; function < counts.size(); ++function) {
    if (counts[function] == 0) {
      ends.push_back(function);
    }
  }
  for (size_t next = 0; next < ends.size(); ++next) {
    for (const Call& call : callers[ends[next]]) {
      if (--counts[call.function.index] == 0) {
        ends.push_back(call.function.index);
      }
    }
  }
  return counts;
}

/// The use of `constant` by way of which it needs itself, if there is one.
std::optional<Call> find_cycle(const Callers& callers, FunctionId constant) {
  std::vector<bool> is_seen(callers.size());
  std::vector<std::pair<FunctionId, Call>> waiting;
  for (const Call& use : callers[constant.index]) {
    waiting.emplace_back(use.function, use);
  }
  while (!waiting.empty()) {
    const auto [function, use] = waiting.back();
    waiting.pop_back();
    if (function == constant) {
      return use;
    }
    if (!is_seen[function.index]) {
      is_seen[function.index] = true;
      for (const Call& call : callers[function.index]) {
        waiting.emplace_back(call.function, use);
      }
    }
  }
  return std::nullopt;
}

void refuse_cycles(Context& context, const Callers& callers) {
  const std::vector<size_t> counts = count_ways_to_cycles(callers);
  for (FunctionId id{0}; id.index < callers.size(); ++id.index) {
    const Function& constant = context.program[id];
    if (constant.kind != FunctionKind::constant || counts[id.index] == 0) {
      continue;
    }
    if (const std::optional<Call> use = find_cycle(callers, id)) {
      context.diagnostics.error(constant.span, "the constant `{}` depends on itself", constant.name)
          .note(use->span, "by way of this");
      return;
    }
  }
}

}  // namespace

void check_effects(Context& context) {
  Program& program = context.program;
  const Callers callers = find_callers(program);
  // For each function, the call that takes it to the host soonest.
  std::vector<Call> reasons(callers.size());
  std::vector<FunctionId> reached;
  for (FunctionId function{0}; function.index < callers.size(); ++function.index) {
    if (program[function].touches_host) {
      reached.push_back(function);
    }
  }
  for (size_t next = 0; next < reached.size(); ++next) {
    const FunctionId callee = reached[next];
    for (const auto& [caller, span] : callers[callee.index]) {
      if (program[callee].kind != FunctionKind::constant &&
          !std::exchange(program[caller].touches_host, true)) {
        reasons[caller.index] = {callee, span};
        reached.push_back(caller);
      }
    }
  }
  refuse_cycles(context, callers);
  for (const auto& [body, span] : context.parallel_bodies) {
    if (program[body].touches_host) {
      report(context, reasons, body, span, "the body of a `parallel_for`",
             "its turns run in any order: keep the results in the items, and use them afterwards");
    }
  }
  for (const FunctionId function : reached) {
    if (program[function].kind == FunctionKind::constant &&
        !may_only_hold(program, program[function])) {
      report(context, reasons, function, program[function].span, "a constant",
             "work it out in `main`");
    }
  }
}

}  // namespace apsis::lang
