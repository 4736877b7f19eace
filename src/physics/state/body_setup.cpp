#include "physics/state/body_setup.h"

#include <algorithm>

#include "physics/shapes/checks.h"

namespace apsis::physics {
namespace {

/// In kg. The solver's floats cannot hold the inverses of more extreme masses.
constexpr float least_mass = 1e-12F;
constexpr float most_mass = 1e25F;

/// That of the ball that stands in for a missing shape, in metres.
constexpr float shapeless_radius = 0.5F;

float mass_of(const BodyDefinition& definition) {
  return definition.mass != 0 ? definition.mass : definition.density * definition.shape.volume();
}

bool is_within(float value, float least, float most = std::numeric_limits<float>::max()) {
  return value >= least && value <= most;
}

bool has_offset(const Shape& shape) {
  return shape && shape.geometry().principal != LocalPose{};
}

}  // namespace

bool is_valid(const Pose& pose) {
  return is_finite(pose.position) && std::isnormal(dot(pose.rotation, pose.rotation));
}

Result<> check(const BodyDefinition& definition) {
  if (!is_valid(definition.pose)) {
    return failure("a body's pose must be finite, with a rotation that is not zero");
  }
  if (!is_finite(definition.velocity) || !is_finite(definition.angular_velocity) ||
      !is_finite(definition.gravity)) {
    return failure("a body's velocity, angular velocity and gravity must be finite");
  }
  if (Result<> checked = check_material(definition.material); !checked) {
    return checked;
  }
  if (!std::isnormal(dot(definition.locks.axes, definition.locks.axes))) {
    return failure("the axes of a body's locks must be a rotation, and a plane's normal not zero");
  }
  if (!is_within(definition.linear_damping, 0) || !is_within(definition.angular_damping, 0)) {
    return failure("damping must be 0 or more");
  }
  if (definition.motion != Motion::dynamic) {
    return {};
  }
  if (!definition.shape && definition.mass == 0) {
    return failure("a dynamic body with no shape needs a mass");
  }
  return check_mass(mass_of(definition));
}

Result<> check_mass(float mass) {
  if (!is_within(mass, least_mass, most_mass)) {
    return failure("a dynamic body's mass must be from {} to {} kg, not {}", least_mass, most_mass,
                   mass);
  }
  return {};
}

void set_inertia(Body& body, const Shape& shape, float mass, bool keeps_spin) {
  const Vec3 unit_inertia =
      shape ? shape.geometry().unit_inertia : Vec3(0.4F * shapeless_radius * shapeless_radius);
  body.root_inverse_mass = 1 / std::sqrt(mass);
  body.root_inverse_inertia = keeps_spin ? Vec3(0) : body.root_inverse_mass / sqrt(unit_inertia);
}

Body body_of(const BodyDefinition& definition) {
  const Shape& shape = definition.shape;
  const Pose pose = principal_pose(shape, definition.pose);
  Body body{.center = pose.position,
            .turning_radius = shape ? shape.geometry().core_radius : 0,
            .inner_radius = shape ? shape.geometry().inner_radius : shapeless_radius,
            .rotation = Quat(pose.rotation)};
  if (definition.motion != Motion::fixed) {
    body.velocity = definition.velocity;
    body.angular_velocity = body.mean_spin = definition.angular_velocity;
  }
  if (definition.motion == Motion::dynamic) {
    body.gravity = definition.gravity;
    body.linear_damping = definition.linear_damping;
    body.angular_damping = definition.angular_damping;
    set_inertia(body, shape, mass_of(definition), definition.keeps_spin);
  }
  return body;
}

Traits traits_of(const BodyDefinition& definition) {
  return {.tag = definition.tag,
          .material = definition.material,
          .mass = definition.motion == Motion::dynamic ? mass_of(definition) : 0,
          .motion = definition.motion,
          .can_sleep = definition.can_sleep,
          .keeps_spin = definition.keeps_spin};
}

Pose principal_pose(const Shape& shape, const Pose& pose) {
  const Pose unit{pose.position, normalize(pose.rotation)};
  return has_offset(shape) ? unit.to_outer(to_doubles(shape.geometry().principal)) : unit;
}

Pose pose_from_principal(const Shape& shape, const Pose& principal) {
  return has_offset(shape) ? principal.to_outer(to_doubles(shape.geometry().principal).inverse())
                           : principal;
}

}  // namespace apsis::physics
