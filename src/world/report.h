#pragma once

#include <chrono>
#include <string_view>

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

/// Passes `write` the JSON document that `--json` prints, a part at a time. Entities are seen from
/// `viewer`, or from the root if there is none.
void write_report(const World& world, double step_ms, Entity viewer,
                  FunctionRef<void(std::string_view)> write);

}  // namespace apsis::world
