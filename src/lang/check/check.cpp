#include "lang/check/bodies/functions.h"
#include "lang/check/declarations/declarations.h"
#include "lang/check/effects.h"

namespace apsis::lang {
namespace {

void refuse_tests_of_one_name(Context& context) {
  std::map<std::pair<ModuleId, std::string_view>, Span> seen;
  for (const FunctionId id : context.program.tests) {
    const Function& test = context.program[id];
    if (const auto [first, is_new] = seen.try_emplace({test.module, test.name}, test.span);
        !is_new) {
      context.report_duplicate(test.span, test.name, first->second);
    }
  }
}

}  // namespace

Program check(Workspace& workspace) {
  Context context(workspace);
  collect_names(context);
  if (!has_core(context)) {
    return std::move(context.program);
  }
  resolve_traits(context);
  resolve_records(context);
  resolve_implementations(context);
  resolve_signatures(context);
  check_containment(context);
  check_implementations(context);
  fill_registries(context);
  refuse_tests_of_one_name(context);
  for (FunctionId function{0}; function.index < context.program.functions.size();
       ++function.index) {
    check_function(context, function);
  }
  make_adapters(context);
  check_effects(context);
  return std::move(context.program);
}

}  // namespace apsis::lang
