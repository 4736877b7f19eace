#pragma once

#include <vector>

#include "physics/body.h"

// A vehicle is one dynamic body, the chassis, on wheels that feel for the ground below it. The
// chassis's local y is up and it faces along its local -z. The wheels have no mass but their
// spin's, and collide with nothing: their suspension and tyres are solved with the joints.

namespace apsis::physics {

using VehicleId = Handle<struct VehicleTag>;

inline constexpr size_t most_wheels = 64;

/// The defaults suit a car of about 1,200 kg on four wheels.
struct Wheel {
  /// Its centre with the suspension fully extended, in the chassis's coordinates.
  Vec3 position{0};

  /// In metres.
  float radius = 0.35F;

  /// About its axle, in kg m².
  float inertia = 1.5F;

  /// How far it can rise, in metres. There it meets a hard stop.
  float travel = 0.25F;

  /// Of the suspension, in N/m and N s/m.
  float stiffness = 30'000;
  float damping = 3'000;

  /// The part of the vehicle's steering that it follows, from 0 to 1.
  float steering = 0;

  /// At full throttle, brake and handbrake, in N m.
  float drive_torque = 0;
  float brake_torque = 1'500;
  float handbrake_torque = 0;
};

struct Tyres {
  /// Coulomb's coefficient at its peak. The geometric mean with the ground's is used, so the
  /// default grips at about 1 g on the default ground.
  float friction = 1.7F;

  /// The speed of slipping, over that of travel, at which the grip peaks. Sideways, that is the
  /// tangent of the slip angle. Up to there the force is in proportion to the slip.
  float peak_slip = 0.1F;

  /// The part of the peak grip that is left in a full skid.
  float skid_grip = 0.8F;

  /// A tyre with `n` times the mean load has its friction divided by `1 + (n - 1)` times this.
  float load_sensitivity = 0.1F;

  /// The force against rolling, over the load.
  float rolling_resistance = 0.012F;
};

struct VehicleDefinition {
  BodyId chassis;
  std::vector<Wheel> wheels;
  Tyres tyres;

  /// The angle at full lock of a wheel on the centre line, in radians. Each wheel is set so that
  /// all roll about one point, which is level with those that do not steer.
  float steering_angle = 0.6F;

  /// The drive turns the wheels no faster than this at their rims, in m/s.
  float top_speed = 50;
};

/// What the driver asks for. It holds until it is changed.
struct VehicleInput {
  /// From -1, in reverse, to 1.
  float throttle = 0;

  /// From -1, to the right, to 1.
  float steering = 0;

  /// From 0 to 1.
  float brake = 0;
  float handbrake = 0;

  bool operator==(const VehicleInput&) const = default;
};

struct WheelState {
  /// In the chassis's coordinates. Its axle is its local x.
  LocalPose pose;

  /// How far the suspension is pressed in, in metres.
  float compression = 0;

  /// To the left, in radians.
  float steering = 0;

  /// Positive when it rolls forwards, in rad/s.
  float spin = 0;

  /// What it bears on; none in the air.
  BodyId ground;

  /// How hard it presses on that, in N.
  float load = 0;

  /// How fast the tyre slides over it, in m/s.
  float slip = 0;
};

}  // namespace apsis::physics
