#pragma once

#include "base/description_builder.h"
#include "physics/settings.h"

namespace apsis::space {

struct Settings : physics::Settings {
  double step_seconds() const { return 1 / step_rate; }

  double step_rate = 60;
  DVec3 gravity{0};
};

/// The rules for an acceleration.
inline Rules acceleration_rules(bool required) {
  return {.unit = "m/s²", .least = -1e6, .most = 1e6, .required = required};
}

inline Type describe(Of<Settings> /*type*/) {
  return Record<Settings>("settings", "What holds for the whole scene.")
      .field("step_rate", &Settings::step_rate, "Steps in each second.",
             {.unit = "Hz", .least = 1, .most = 10'000})
      .field("gravity", &Settings::gravity,
             "Applies outside every gravity volume. It is in the root's axes.",
             acceleration_rules(false))
      .field("sleep", &Settings::sleep,
             "Whether bodies at rest on something stop being simulated until disturbed.")
      .field("substeps", &Settings::substeps,
             "The solver's passes in each step. More are stiffer, and cost in proportion.",
             {.least = 1, .most = 64});
}

}  // namespace apsis::space
