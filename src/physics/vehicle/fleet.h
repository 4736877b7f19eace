#pragma once

#include <vector>

#include "physics/joints/joint.h"
#include "physics/state/pool.h"
#include "physics/vehicle/vehicle.h"

// What a world stores of its vehicles. The records are hashed as bytes, so they have no padding.

namespace apsis::physics {

/// A wheel as the solver sees it during a step, in rows of four floats.
struct alignas(16) TyreRecord {
  float travel = 0;
  float stiffness = 0;
  float damping = 0;
  float radius = 0;

  float inertia = 0;
  float friction = 0;
  float peak_slip = 0;
  float skid_grip = 0;

  /// In N m; negative in reverse.
  float drive_torque = 0;

  /// In rad/s.
  float top_spin = 0;
  float brake_torque = 0;
  float spare = 0;

  // The solver changes these. `drop` is how far the wheel would hang below its stop to touch the
  // ground; the others are as in `WheelState`.
  float drop = 0;
  float spin = 0;
  float load = 0;
  float slip = 0;
};

struct WheelRecord {
  /// Its place in `Fleet::tyres`.
  uint32_t tyre = 0;

  /// While the ground is within reach, a joint of kind `tyre` from that to the chassis. Its frame
  /// is at the contact, with x along the ground's normal and y the way that the wheel rolls.
  JointId joint;
  BodyId ground;

  /// How far it has rolled and is steered, in radians.
  float angle = 0;
  float steering = 0;
};

struct VehicleRecord {
  VehicleDefinition definition;
  VehicleInput input;
  std::vector<WheelRecord> wheels;
};

struct Fleet {
  void hash_into(Hasher& hasher) const {
    ids.hash_into(hasher);
    for (const auto& [definition, input, wheels] : vehicles) {
      const auto& [chassis, settings, rubber, steering_angle, top_speed] = definition;
      hasher.add(chassis, rubber, steering_angle, top_speed, input);
      hasher.add_array(settings);
      hasher.add_array(wheels);
    }
    tyres.hash_into(hasher);
  }

  HandlePool<VehicleTag> ids;
  std::vector<VehicleRecord> vehicles;
  Pool<TyreRecord> tyres;
};

}  // namespace apsis::physics
