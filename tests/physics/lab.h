#pragma once

#include <gtest/gtest.h>

#include "physics/world.h"

namespace apsis::physics {

inline constexpr float gravity = 10;
inline constexpr double step_seconds = 1.0 / 60;

inline Shape ball(float radius) {
  return Shape::sphere(radius).value();
}

inline Shape box(float x, float y, float z) {
  return Shape::box(Vec3(x, y, z)).value();
}

inline uint64_t hash_of(const World& world) {
  Hasher hasher;
  world.hash_into(hasher);
  return hasher.value();
}

/// A world in which a test is written as if at the origin, but which lies plain, turned, or turned
/// and 100 km out.
class Lab : public testing::TestWithParam<int> {
 protected:
  Vec3 outer(const Vec3& vector) const { return Vec3(frame.rotation * DVec3(vector)); }
  DVec3 inner(const Vec3& vector) const { return conjugate(frame.rotation) * DVec3(vector); }

  /// With no gravity unless the definition has some.
  BodyId add(BodyDefinition definition) {
    definition.pose = frame.to_outer(definition.pose);
    for (Vec3* const vector :
         {&definition.velocity, &definition.angular_velocity, &definition.gravity}) {
      *vector = outer(*vector);
    }
    return world.add_body(definition).value();
  }

  BodyId drop(BodyDefinition definition) {
    definition.gravity = Vec3(0, -gravity, 0);
    return add(definition);
  }

  BodyId add_fixed(const Shape& shape, const Pose& pose, const Material& material = {}) {
    return add({.motion = Motion::fixed, .pose = pose, .shape = shape, .material = material});
  }

  /// Its top is at y = 0.
  BodyId add_floor(const Material& material = {}) {
    return add_fixed(box(100, 1, 100), {DVec3(0, -1, 0)}, material);
  }

  JointId join(JointDefinition definition) {
    definition.anchor_b = frame.to_outer(definition.anchor_b.value_or(definition.anchor));
    definition.anchor = frame.to_outer(definition.anchor);
    definition.axis_b = frame.rotation * definition.axis_b.value_or(definition.axis);
    definition.across =
        frame.rotation * definition.across.value_or(perpendicular(normalize(definition.axis)));
    definition.axis = frame.rotation * definition.axis;
    return world.add_joint(definition).value();
  }

  template <typename EachStep>
  void run(double seconds, const EachStep& each_step) {
    for (int64_t step = std::llround(seconds / step_seconds); step > 0 && !HasFatalFailure();
         --step) {
      world.step(step_seconds, jobs);
      each_step();
    }
  }

  void run(double seconds) {
    run(seconds, [] {});
  }

  Pose pose(BodyId body) const { return frame.to_local(world.pose(body)); }
  DVec3 position(BodyId body) const { return pose(body).position; }
  DVec3 velocity(BodyId body) const { return inner(world.velocity(body)); }
  DVec3 spin(BodyId body) const { return inner(world.angular_velocity(body)); }

  double kinetic_energy(BodyId body) const {
    return (world.mass(body) * length_squared(velocity(body)) +
            dot(spin(body), inner(world.angular_momentum(body)))) /
           2;
  }

  Pose frame{GetParam() == 2 ? DVec3(6e4, -7e4, 4e4) : DVec3(0),
             rotation_by(GetParam() == 0 ? DVec3(0) : DVec3(0.7, -1.1, 0.4))};
  Jobs jobs{1};
  World world;
};

inline auto every_lab() {
  return testing::Range(0, 3);
}

}  // namespace apsis::physics
