#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>

#include "physics/body.h"

namespace apsis::physics {

using JointId = Handle<struct JointTag>;

/// Each kind lists its freedoms, in the order in which they are numbered.
enum class JointKind : uint8_t {
  /// Holds one point of each body together, and lets them turn freely.
  ball,
  /// Holds the bodies together as one.
  fixed,
  /// The angle about the axis, which counts whole turns.
  hinge,
  /// The travel along the axis.
  slider,
  /// The distance between the anchors. A rod locks it, a rope has a most and a spring has a spring.
  distance,
  /// The twist about the axis, and the swing: the angle between the two bodies' axes.
  cone_twist,
  /// Travel along the joint's x, y and z; twist about its x; swing about its y and z.
  six_axis,
  /// A wheel of a `Vehicle` on the ground. `add_joint` does not make these.
  tyre,
};

inline constexpr uint32_t joint_kind_count = 8;

constexpr uint32_t freedom_count(JointKind kind) {
  constexpr std::array<uint32_t, joint_kind_count> counts{0, 0, 1, 1, 1, 2, 6, 0};
  return counts[static_cast<size_t>(kind)];
}

inline constexpr float unlimited = std::numeric_limits<float>::infinity();

// The units given below are for travel. For an angle, read radians for metres and N m for N.

struct Spring {
  /// In N/m.
  float stiffness = 0;

  /// In N s/m.
  float damping = 0;

  /// Where it neither pulls nor pushes, in metres.
  float rest = 0;

  bool operator==(const Spring&) const = default;
};

struct Motor {
  /// The speed that it keeps, in m/s. With a `target`, the fastest that it goes there.
  float speed = 0;

  /// The greatest force that it applies, in N. At 0 it is off.
  float strength = 0;

  /// Makes it a servo, which goes to this position and holds it.
  std::optional<float> target;

  bool operator==(const Motor&) const = default;
};

/// One way in which a joint lets B move relative to A.
struct Freedom {
  static Freedom locked_at(float position) { return {.least = position, .most = position}; }

  /// In metres. A swing has only a most.
  float least = -unlimited;
  float most = unlimited;

  /// The force that it takes to move it, in N.
  float friction = 0;

  Spring spring;
  Motor motor;

  bool operator==(const Freedom&) const = default;
};

/// A joint breaks when its load, averaged over a step, is more than either of these.
struct Strength {
  /// In N.
  float force = unlimited;

  /// In N m.
  float torque = unlimited;
};

/// Points and directions are in the world, with the bodies where they are now.
struct JointDefinition {
  JointKind kind = JointKind::ball;
  BodyId a;
  BodyId b;

  DVec3 anchor{0};

  /// The point of B that is joined to `anchor`, if it is another. Travel is measured between them.
  std::optional<DVec3> anchor_b;

  /// The joint's x. It turns with A.
  DVec3 axis{1, 0, 0};

  /// The direction in B that is joined to `axis`, if it is another. Swing is measured between them.
  std::optional<DVec3> axis_b;

  /// Roughly the joint's y, which matters only to a six-axis joint. By default it is where the
  /// shortest turn from the world's x to `axis` takes the world's y.
  std::optional<DVec3> across;

  /// Those past `freedom_count(kind)` must be left as they are.
  std::array<Freedom, 6> freedoms{};

  Strength strength;

  /// Whether the two bodies still collide with each other.
  bool collide = false;
};

/// What a joint applied to B, averaged over the last step in which B was awake. It is in the
/// world's axes, and includes limits, friction, springs and motors. A feels the opposite.
struct JointLoad {
  /// In N.
  Vec3 force{0};

  /// About B's anchor, in N m.
  Vec3 torque{0};
};

/// A joint that broke, and so is no longer in the world.
struct BrokenJoint {
  JointId joint;
  BodyId a;
  BodyId b;
  JointLoad load;
};

}  // namespace apsis::physics
