#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "physics/joints/joint.h"
#include "physics/state/active_set.h"
#include "physics/state/link.h"
#include "physics/state/pool.h"

// What a world stores of its joints. These are hashed as bytes, so they have no padding, and the
// solver reads them in rows of four floats, so the order of their fields matters.

namespace apsis::physics {

struct alignas(64) Joint {
  // The solver's view, in the principal frames of `link.a` and `link.b`. `rebase` derives it.
  Vec3 anchor_a{0};

  /// The twist is this many radians and `turns` whole turns.
  float twist = 0;
  Vec3 anchor_b{0};
  float turns = 0;

  /// What the last sub-step applied to B, in the world's axes.
  Vec3 impulse{0};
  float spare_a = 0;

  /// As in `JointLoad`.
  Vec3 force{0};
  float spare_b = 0;

  // A ball joint needs only the cache line above.
  Quat axes_a = no_rotation;
  Quat axes_b = no_rotation;
  Vec3 angular_impulse{0};
  float spare_c = 0;
  Vec3 torque{0};
  float spare_d = 0;

  Link link;

  /// Places in `JointTables::freedoms`. For a tyre, the first is its place in `tyres`.
  std::array<uint32_t, 6> freedoms{};
  uint32_t collide = 0;

  /// The bodies that the user joined, and the joint's frame in the principal frame of each.
  uint32_t body_a = 0;
  uint32_t body_b = 0;
  LocalPose frame_a;
  LocalPose frame_b;

  Strength strength;
  std::array<uint32_t, 3> spare{};
};
static_assert(sizeof(Joint) == 256);

/// Derives the solver's view, given the principal frames of `body_a` and `body_b` in those of
/// `link.a` and `link.b`.
inline void rebase(Joint& joint, const LocalPose& a_in_carrier, const LocalPose& b_in_carrier) {
  const LocalPose a = a_in_carrier.to_outer(joint.frame_a);
  const LocalPose b = b_in_carrier.to_outer(joint.frame_b);
  joint.anchor_a = a.position;
  joint.anchor_b = b.position;
  joint.axes_a = a.rotation;
  joint.axes_b = b.rotation;
}

/// A `Freedom`, with finite numbers in place of `unlimited`.
struct alignas(16) FreedomRecord {
  static constexpr float vast = 1e30F;

  float least = -vast;
  float most = vast;
  float friction = 0;

  /// 1 or 0.
  float is_servo = 0;

  Spring spring;
  float spare_a = 0;

  float speed = 0;
  float strength = 0;
  float target = 0;
  float spare_b = 0;
};
static_assert(sizeof(FreedomRecord) == 48);

/// What only some joints need.
struct JointTables {
  struct Breakable {
    uint32_t item;
  };

  void hash_into(Hasher& hasher) const {
    freedoms.hash_into(hasher);
    hasher.add_array(is_strained);
    hasher.add_array(breakable.entries());
  }

  Pool<FreedomRecord> freedoms;
  ActiveSet<Breakable> breakable;

  /// By joint: 1 if its bodies may need `Bracing`.
  std::vector<uint8_t> is_strained;

  /// In the last step.
  std::vector<BrokenJoint> broken;
};

}  // namespace apsis::physics
