#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

/// Appends a JSON object for each event of the last step, as seen from `viewer`.
void log_events(const World& world, Entity viewer, std::vector<std::string>& log);

struct Report {
  double step_ms = 0;

  /// What entities are seen from; none for the root.
  Entity viewer{};

  /// From `log_events`, if the report is to list them.
  std::optional<std::vector<std::string>> events{};
};

/// Passes `write` the JSON document that `--json` prints, a part at a time.
void write_report(const World& world, const Report& report,
                  FunctionRef<void(std::string_view)> write);

}  // namespace apsis::world
