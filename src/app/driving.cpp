#include "app/driving.h"

#include <algorithm>

namespace apsis::app {
namespace {

/// From straight ahead to as far as it goes, in seconds.
constexpr float steering_time = 0.3F;

/// The speed at which the steering goes half as far, in m/s.
constexpr float half_lock_speed = 11;

/// Against motion faster than this, in m/s, a pedal brakes.
constexpr float reversing_speed = 1;

/// Forwards over the ground, in m/s; 0 in the air.
float speed_of(const world::World& world, Entity vehicle) {
  const physics::World& physics = world.physics();
  const space::Kinematics chassis = world.in_site(vehicle);
  for (const space::WheelState& wheel : space::wheel_states(world.store(), vehicle)) {
    if (wheel.grounded) {
      const Vec3 arm(chassis.pose.position - physics.center_of_mass(wheel.ground));
      const Vec3 ground =
          physics.velocity(wheel.ground) + cross(physics.angular_velocity(wheel.ground), arm);
      return dot(Vec3(chassis.velocity) - ground, Vec3(chassis.pose.rotation * DVec3(0, 0, -1)));
    }
  }
  return 0;
}

}  // namespace

void Driving::read(const Bindings& bindings, const platform::Input& input) {
  const auto strength = [&](Action action) {
    return bindings.is_held(action, input) || bindings.presses(action, input) > 0 ? 1.0F : 0.0F;
  };
  pedal_ = strength(Action::forward) - strength(Action::back);
  wheel_ = strength(Action::left) - strength(Action::right);
  pulls_handbrake_ = strength(Action::jump) > 0;
}

std::optional<physics::VehicleInput> Driving::take_step(const world::World& world, Entity vehicle) {
  const float most = static_cast<float>(world.step_seconds()) / steering_time;
  steering_ = std::clamp(wheel_, steering_ - most, steering_ + most);
  if (pedal_ == 0 && steering_ == 0 && !pulls_handbrake_) {
    return std::nullopt;
  }
  const float speed = speed_of(world, vehicle);
  const bool brakes = pedal_ * speed < -reversing_speed;
  return physics::VehicleInput{
      .throttle = brakes ? 0 : pedal_,
      .steering = steering_ / (1 + speed * speed / (half_lock_speed * half_lock_speed)),
      .brake = brakes ? 1.0F : 0,
      .handbrake = pulls_handbrake_ ? 1.0F : 0};
}

}  // namespace apsis::app
