#include "physics/vehicle/wheels.h"

#include <algorithm>

#include "physics/state/graph.h"

namespace apsis::physics {
namespace {

struct Range {
  const char* name;
  float value;
  float least;
  float most;
};

Result<> check(std::initializer_list<Range> ranges) {
  for (const auto& [name, value, least, most] : ranges) {
    if (std::isnan(value) || value < least || value > most) {
      return failure("a vehicle's {} must be from {:g} to {:g}, not {:g}", name, least, most,
                     value);
    }
  }
  return {};
}

Result<> check(const Wheel& wheel) {
  return check({{"wheels' distance from the chassis", length(wheel.position), 0, 1e4F},
                {"wheel radius", wheel.radius, 1e-3F, 1e3F},
                {"wheel inertia", wheel.inertia, 1e-9F, 1e12F},
                {"suspension travel", wheel.travel, 0, 1e3F},
                {"suspension stiffness", wheel.stiffness, 0, 1e12F},
                {"suspension damping", wheel.damping, 0, 1e12F},
                {"wheels' steering", wheel.steering, 0, 1},
                {"drive torque", wheel.drive_torque, 0, 1e12F},
                {"brake torque", wheel.brake_torque, 0, 1e12F},
                {"handbrake torque", wheel.handbrake_torque, 0, 1e12F}});
}

/// Ackermann's rule: every axle points at the centre of the turn.
void steer(VehicleRecord& vehicle) {
  const std::vector<Wheel>& wheels = vehicle.definition.wheels;
  const bool all_steer =
      std::ranges::all_of(wheels, [](const Wheel& one) { return one.steering > 0; });
  double pivot = 0;
  double count = 0;
  for (const Wheel& wheel : wheels) {
    if (all_steer || wheel.steering == 0) {
      pivot += wheel.position.z;
      count += 1;
    }
  }
  pivot /= count;
  double wheelbase = 0;
  for (const Wheel& wheel : wheels) {
    wheelbase = std::max(wheelbase, wheel.steering > 0 ? std::abs(pivot - wheel.position.z) : 0);
  }
  const double angle = vehicle.input.steering * vehicle.definition.steering_angle;
  const double across = sine(angle);
  const double along = wheelbase * cosine(angle);
  for (size_t index = 0; index < wheels.size(); ++index) {
    const Wheel& wheel = wheels[index];
    const double own =
        wheelbase > 0 && wheel.steering > 0
            ? arc_tangent(across * (pivot - wheel.position.z), along + across * wheel.position.x)
            : angle;
    vehicle.wheels[index].steering = static_cast<float>(own * wheel.steering);
  }
}

}  // namespace

Result<> check(const VehicleDefinition& definition) {
  if (definition.wheels.empty() || definition.wheels.size() > most_wheels) {
    return failure("a vehicle needs from 1 to {} wheels, not {}", most_wheels,
                   definition.wheels.size());
  }
  for (const Wheel& wheel : definition.wheels) {
    if (Result<> checked = check(wheel); !checked) {
      return checked;
    }
  }
  const Tyres& tyres = definition.tyres;
  return check({{"tyre friction", tyres.friction, 0, 1e3F},
                {"peak slip", tyres.peak_slip, 0, 1},
                {"skid grip", tyres.skid_grip, 0, 1},
                {"load sensitivity", tyres.load_sensitivity, 0, 0.9F},
                {"rolling resistance", tyres.rolling_resistance, 0, 1},
                {"steering angle", definition.steering_angle, 0, 1.5F},
                {"top speed", definition.top_speed, 0, 1e4F}});
}

void apply_input(VehicleRecord& vehicle, Pool<TyreRecord>& tyres) {
  steer(vehicle);
  const Tyres& rubber = vehicle.definition.tyres;
  const VehicleInput& input = vehicle.input;
  float mean_load = 0;
  for (const WheelRecord& wheel : vehicle.wheels) {
    mean_load += tyres[wheel.tyre].load / static_cast<float>(vehicle.wheels.size());
  }
  for (size_t index = 0; index < vehicle.wheels.size(); ++index) {
    const Wheel& wheel = vehicle.definition.wheels[index];
    TyreRecord& tyre = tyres[vehicle.wheels[index].tyre];
    const float overload = mean_load > 0 ? tyre.load / mean_load - 1 : 0;
    tyre.friction = std::sqrt(rubber.friction) / (1 + overload * rubber.load_sensitivity);
    tyre.drive_torque = input.throttle * wheel.drive_torque;
    tyre.brake_torque = input.brake * wheel.brake_torque +
                        input.handbrake * wheel.handbrake_torque +
                        rubber.rolling_resistance * tyre.load * wheel.radius;
  }
}

std::optional<Tread> find_tread(const World& world, const State& state, BodyId chassis,
                                const Wheel& wheel, float steering) {
  const Pose pose = world.pose(chassis);
  const DVec3 up = pose.rotation * DVec3(0, 1, 0);
  const DVec3 axle = pose.rotation * DVec3(cosine(steering), 0, -sine(steering));
  const Filter layers = world.shape(chassis) ? world.filter(chassis) : Filter{};
  const QueryFilter filter{
      .layers = layers.collides_with, .as_layers = layers.layers, .ignore = chassis};
  const auto is_own = [&](BodyId body) {
    return state.carriers[body.index] == state.carriers[chassis.index] ||
           joint_disables(state, body.index, chassis.index);
  };
  const auto bears = [&](const Hit& hit) {
    return hit.fraction > 0 && dot(DVec3(hit.normal), up) > 0.3 &&
           std::abs(dot(DVec3(hit.normal), axle)) < 0.8 && !is_own(hit.body);
  };

  // A ball rolls up a kerb as a wheel does. It is wider, though, so a ray stands in beside a wall
  // or a part of the vehicle.
  const double radius = wheel.radius;
  const DVec3 stop = pose.to_outer(DVec3(wheel.position)) + up * double{wheel.travel};
  const DVec3 path = -up * (2 * radius + wheel.travel);
  std::optional<Hit> hit =
      world.cast_shape(Shape::sphere(wheel.radius).value(), {stop + up * radius}, path, filter);
  if (hit && !bears(*hit)) {
    hit = world.cast_ray(stop, path, filter);
    for (int passed = 0; passed < 8 && hit && is_own(hit->body); ++passed) {
      const DVec3 beyond = hit->point - up * (1e-3 * radius);
      hit = world.cast_ray(beyond, stop + path - beyond, filter);
    }
  }
  if (!hit || !bears(*hit)) {
    return std::nullopt;
  }
  const DVec3 normal = normalize(DVec3(hit->normal));
  const double drop = (dot(stop - hit->point, normal) - radius) / dot(up, normal);
  const DVec3 forwards = normalize(cross(normal, axle));
  return Tread{hit->body,
               {stop - up * drop - normal * radius,
                quat_cast(DMat3(normal, forwards, cross(normal, forwards)))},
               static_cast<float>(drop),
               hit->material.friction};
}

void spin_freely(TyreRecord& tyre, float seconds) {
  const float rate = seconds / tyre.inertia;
  const float driven = tyre.spin + tyre.drive_torque * rate;
  tyre.spin =
      std::clamp(driven, std::min(tyre.spin, -tyre.top_spin), std::max(tyre.spin, tyre.top_spin));
  tyre.spin -= std::clamp(tyre.spin, -tyre.brake_torque * rate, tyre.brake_torque * rate);
  tyre.drop = tyre.travel;
  tyre.load = tyre.slip = 0;
}

}  // namespace apsis::physics
