#include "physics/joints/joint_setup.h"

#include <algorithm>

namespace apsis::physics {
namespace {

/// The solver's floats cannot hold the products of larger settings.
constexpr float largest_setting = 1e18F;

bool is_setting(float value) {
  return std::abs(value) <= largest_setting;
}

bool is_amount(float value) {
  return value >= 0 && value <= largest_setting;
}

bool is_direction(const DVec3& vector) {
  return std::isnormal(length_squared(vector));
}

Result<> check_limits(JointKind kind, uint32_t index, const Freedom& freedom) {
  if ((!is_setting(freedom.least) && freedom.least != -unlimited) ||
      (!is_setting(freedom.most) && freedom.most != unlimited)) {
    return failure("a joint's limits must be numbers within {:g}", largest_setting);
  }
  if (freedom.least > freedom.most) {
    return failure("a joint's limits are crossed: the least, {}, is above the most, {}",
                   freedom.least, freedom.most);
  }
  const bool is_swing = kind == JointKind::cone_twist && index == 1;
  if ((is_swing || kind == JointKind::distance) && freedom.most < 0) {
    return failure("a joint's most {} must be 0 or more, not {}", is_swing ? "swing" : "distance",
                   freedom.most);
  }
  if (is_swing && freedom.least > 0) {
    return failure("a joint's swing cannot have a least above 0");
  }
  return {};
}

}  // namespace

Result<> check(JointKind kind, uint32_t index, const Freedom& freedom) {
  if (index >= freedom_count(kind)) {
    return failure("this kind of joint has {} freedoms, so none is number {}", freedom_count(kind),
                   index);
  }
  const Spring& spring = freedom.spring;
  const Motor& motor = freedom.motor;
  if (!is_amount(freedom.friction) || !is_amount(spring.stiffness) || !is_amount(spring.damping)) {
    return failure("a joint's friction, stiffness and damping must be from 0 to {:g}",
                   largest_setting);
  }
  if (!is_amount(motor.strength) && motor.strength != unlimited) {
    return failure("a motor's strength must be from 0 to {:g}, not {}", largest_setting,
                   motor.strength);
  }
  if (!is_setting(spring.rest) || !is_setting(motor.speed) ||
      !is_setting(motor.target.value_or(0))) {
    return failure("a spring's rest and a motor's speed and target must be finite");
  }
  if (motor.target && motor.speed <= 0) {
    return failure("a motor with a target needs a speed above 0 at which to go there");
  }
  return check_limits(kind, index, freedom);
}

Result<> check(const Strength& strength) {
  if (strength.force >= 0 && strength.torque >= 0) {
    return {};
  }
  return failure("the force and torque that break a joint must be 0 or more");
}

Result<> check(const JointDefinition& definition) {
  if (definition.kind >= JointKind::tyre) {
    return failure("that kind of joint cannot be added");
  }
  if (!is_finite(definition.anchor) || !is_finite(definition.anchor_b.value_or(DVec3(0)))) {
    return failure("a joint's anchor must be finite");
  }
  if (!is_direction(definition.axis) || !is_direction(definition.axis_b.value_or(DVec3(1)))) {
    return failure("a joint's axis must be finite and not zero");
  }
  if (definition.kind == JointKind::fixed &&
      (definition.anchor_b.value_or(definition.anchor) != definition.anchor ||
       definition.axis_b.value_or(definition.axis) != definition.axis)) {
    return failure("a fixed joint holds its bodies as they stand, so it has one anchor and axis");
  }
  if (const std::optional<DVec3>& across = definition.across;
      across && (!is_direction(*across) ||
                 length(cross(normalize(*across), normalize(definition.axis))) < 1e-6)) {
    return failure("a joint's direction across must be finite, and not along its axis");
  }
  for (uint32_t index = 0; index < definition.freedoms.size(); ++index) {
    if (const Freedom& freedom = definition.freedoms[index]; freedom != Freedom{}) {
      if (Result<> checked = check(definition.kind, index, freedom); !checked) {
        return checked;
      }
    }
  }
  return check(definition.strength);
}

std::array<Pose, 2> frames_of(const JointDefinition& definition) {
  const DVec3 x = normalize(definition.axis);
  DQuat axes = rotation_by(turn_between(DVec3(1, 0, 0), x));
  if (definition.across) {
    const DVec3 y = normalize(reject(*definition.across, x));
    axes = normalize(quat_cast(DMat3(x, y, cross(x, y))));
  }
  return {Pose{definition.anchor, axes},
          Pose{definition.anchor_b.value_or(definition.anchor),
               definition.axis_b ? rotation_by(turn_between(x, *definition.axis_b)) * axes : axes}};
}

FreedomRecord record_of(const Freedom& freedom) {
  return {.least = std::max(freedom.least, -FreedomRecord::vast),
          .most = std::min(freedom.most, FreedomRecord::vast),
          .friction = freedom.friction,
          .is_servo = freedom.motor.target ? 1.0F : 0.0F,
          .spring = freedom.spring,
          .speed = freedom.motor.speed,
          .strength = std::min(freedom.motor.strength, FreedomRecord::vast),
          .target = freedom.motor.target.value_or(0)};
}

Freedom freedom_of(const FreedomRecord& record) {
  const auto widen = [](float value) { return is_setting(value) ? value : value * unlimited; };
  return {.least = widen(record.least),
          .most = widen(record.most),
          .friction = record.friction,
          .spring = record.spring,
          .motor = {record.speed, widen(record.strength),
                    record.is_servo != 0 ? std::optional(record.target) : std::nullopt}};
}

double position_of(JointKind kind, uint32_t index, const Pose& relative, double rough_twist) {
  if (kind == JointKind::distance) {
    return length(relative.position);
  }
  if (kind == JointKind::slider || (kind == JointKind::six_axis && index < 3)) {
    return relative.position[static_cast<int>(index)];
  }
  if (index == 0 || index == 3) {
    const double twist = 2 * arc_tangent(relative.rotation.x, relative.rotation.w);
    return twist + 2 * pi * std::round((rough_twist - twist) / (2 * pi));
  }
  const DVec3 swing = turn_between(DVec3(1, 0, 0), relative.rotation * DVec3(1, 0, 0));
  return kind == JointKind::cone_twist ? length(swing) : swing[static_cast<int>(index) - 3];
}

}  // namespace apsis::physics
