#pragma once

#include "physics/solver/plan.h"
#include "physics/state/state.h"

namespace apsis::physics {

/// A body is in one place while it stays within this distance of it, in metres, or a twentieth of
/// its thickness if that is less.
inline constexpr float rest_distance = 0.002F;

/// Adds one step's motion to a body's.
inline void track_rest(Rest& rest, const Body& body, const Rest& step) {
  rest = {rest.drift + step.drift, rest.turn + step.turn, rest.seconds + step.seconds,
          step.speed_up, step.spin_up};
  const float radius = std::max(body.turning_radius, body.inner_radius);
  const float limit = std::min(rest_distance, 0.1F * body.inner_radius);
  if (length_squared(rest.drift) + length_squared(rest.turn) * radius * radius > limit * limit) {
    rest = {};
  }
}

/// Puts to sleep each island that has stayed in one place, rests on something, and is going
/// nowhere, however slowly. Kinematic bodies that have stopped go too.
void put_resting_islands_to_sleep(State& state, const Plan& plan);

}  // namespace apsis::physics
