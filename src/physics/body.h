#pragma once

#include <cstdint>

#include "base/handle.h"
#include "base/pose.h"
#include "physics/shapes/shape.h"

namespace apsis::physics {

using BodyId = Handle<struct BodyTag>;

enum class Motion : uint8_t {
  /// Static: never moves.
  fixed,
  /// Moves at the velocity it is given, whatever it meets.
  kinematic,
  /// Moved by gravity, contacts and joints.
  dynamic,
};

struct Material {
  /// Coulomb's coefficient. A pair uses the geometric mean.
  float friction = 0.6F;

  /// Parting speed over approach speed, from 0 to 1. A pair uses the larger.
  float restitution = 0;

  /// The torque against rolling and spinning, over the load times the radius: about 0.01 for a tyre
  /// on a road and 0.3 on sand. A pair uses the larger.
  float rolling_resistance = 0;
};

/// Two bodies collide when each is in a layer that the other collides with. A layer is a bit.
struct Filter {
  uint32_t layers = 1;
  uint32_t collides_with = UINT32_MAX;

  /// It pushes nothing, and only reports what overlaps it. It sees no other sensor.
  bool is_sensor = false;
};

/// Ways in which a dynamic body cannot move.
struct Locks {
  /// Keeps a body in the plane through it with this normal, turning only about the normal.
  static Locks plane(const Vec3& normal);

  bool any() const { return glm::any(translation) || glm::any(rotation); }

  /// Along and about each of `axes`.
  glm::bvec3 translation{false};
  glm::bvec3 rotation{false};

  /// In the world.
  Quat axes = no_rotation;
};

struct BodyDefinition {
  Motion motion = Motion::dynamic;
  Pose pose;

  /// Of the centre of mass, in m/s.
  Vec3 velocity{0};

  /// In rad/s, in the world's axes.
  Vec3 angular_velocity{0};

  /// In m/s². There is no gravity but what each body is given.
  Vec3 gravity{0};

  Shape shape;
  Material material;
  Filter filter;

  /// In kg/m³.
  float density = 1000;

  /// In kg; overrides `density` unless 0. A dynamic body with no shape needs it, and has the
  /// inertia of a ball 1 m across.
  float mass = 0;

  /// The rates at which velocity and spin decay, per second.
  float linear_damping = 0;
  float angular_damping = 0;

  Locks locks;

  /// Contacts and joints do not turn it; it spins only as it is told to.
  bool keeps_spin = false;

  bool can_sleep = true;

  /// For the owner's use, such as the index of an entity.
  uint64_t tag = 0;
};

/// Two bodies began or ceased to touch during the last step, or a body entered or left a sensor.
struct Touch {
  /// If one is a sensor, it is `a`. Either may have been removed since.
  BodyId a;
  BodyId b;
  bool begins;
  bool is_sensor;
};

/// Two bodies met during the last step. Resting contact, however heavy, is not an impact.
struct Impact {
  BodyId a;
  BodyId b;
  DVec3 point;

  /// From `a` towards `b`.
  Vec3 normal;

  /// How fast they approached, in m/s.
  float speed;

  /// What it takes to stop that approach, in N s.
  float impulse;
};

}  // namespace apsis::physics
