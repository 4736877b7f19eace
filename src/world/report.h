#pragma once

#include <chrono>
#include <string>

#include "world/world.h"

namespace apsis::world {

/// Steps a world and keeps the mean wall time of a step, leaving out the first.
class StepTimer {
 public:
  void step(World& world, Jobs& jobs, const Inputs& inputs = {});

  /// 0 until there have been two steps.
  double mean_milliseconds() const;

 private:
  std::chrono::steady_clock::duration total_{};
  uint64_t steps_ = 0;
};

/// The JSON document that `--json` prints, as seen from `viewer` or else from the root.
std::string report_json(const World& world, double step_ms, Entity viewer = {});

}  // namespace apsis::world
