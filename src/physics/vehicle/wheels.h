#pragma once

#include <optional>

#include "physics/vehicle/fleet.h"
#include "physics/world.h"

// What each wheel does before the solver runs.

namespace apsis::physics {

Result<> check(const VehicleDefinition& definition);

/// Sets the wheels' angles, and the torques and grip of their tyres, from the driver's input.
void apply_input(VehicleRecord& vehicle, Pool<TyreRecord>& tyres);

/// The ground that a wheel touches, or may in this step.
struct Tread {
  BodyId ground;

  /// As for `WheelRecord::joint`, in the world.
  Pose frame;

  /// As in `TyreRecord`.
  float drop = 0;

  /// Of the part or triangle under the wheel.
  float friction = 0;
};

/// It looks a radius past the suspension's travel. `state` is that of `world`.
std::optional<Tread> find_tread(const World& world, const State& state, BodyId chassis,
                                const Wheel& wheel, float steering);

/// Turns a wheel that touches nothing.
void spin_freely(TyreRecord& tyre, float seconds);

}  // namespace apsis::physics
