#include "entities/schema.h"

#include <algorithm>

namespace apsis::entities {

void Schema::add_stage(Phase phase, Stage stage) {
  const auto later = std::ranges::upper_bound(stages_, phase, {}, &std::pair<Phase, Stage>::first);
  stages_.emplace(later, phase, stage);
}

Problems Schema::start(Store& store) const {
  Problems problems;
  for (const Starter starter : starters_) {
    starter(store, problems);
  }
  return problems;
}

void Schema::run_stages(Store& store, Jobs& jobs) const {
  for (const auto& [phase, stage] : stages_) {
    stage(store, jobs);
  }
}

}  // namespace apsis::entities
