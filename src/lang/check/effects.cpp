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
      if (call.form != Form::call && call.form != Form::closure) {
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
      if (!std::exchange(program[caller].touches_host, true)) {
        reasons[caller.index] = {callee, span};
        reached.push_back(caller);
      }
    }
  }
  for (const auto& [body, span] : context.parallel_bodies) {
    if (program[body].touches_host) {
      report(context, reasons, body, span, "the body of a `parallel_for`",
             "its turns run in any order: keep the results in the items, and use them afterwards");
    }
  }
  for (const FunctionId function : reached) {
    // One that only holds a function has not called it.
    if (program[function].kind == FunctionKind::constant &&
        std::ranges::count(program[function].body.expressions, Form::closure, &Expression::form) ==
            0) {
      report(context, reasons, function, program[function].span, "a constant",
             "work it out in `main`");
    }
  }
}

}  // namespace apsis::lang
