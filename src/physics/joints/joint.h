#pragma once

#include <cstdint>

#include "physics/body.h"

namespace apsis::physics {

using JointId = Handle<struct JointTag>;

enum class JointKind : uint8_t {
  /// Holds one point of each body together, and lets them turn freely.
  ball,
};

inline constexpr uint32_t joint_kind_count = 1;

struct JointDefinition {
  JointKind kind = JointKind::ball;
  BodyId a;
  BodyId b;

  /// Where the joint is, in the world, with the bodies where they are now.
  DVec3 anchor{0};

  /// Whether the two bodies still collide with each other.
  bool collide = false;
};

}  // namespace apsis::physics
