#pragma once

#include <array>
#include <cstdint>

#include "physics/joints/joint.h"
#include "physics/state/link.h"

namespace apsis::physics {

/// What a world stores of a joint. It is hashed as bytes, and the solver reads it in rows of four
/// floats.
struct alignas(16) Joint {
  /// In each body's principal frame.
  Vec3 anchor_a{0};
  uint32_t collide = 0;
  Vec3 anchor_b{0};
  float spare = 0;

  /// What the last sub-step applied along each row.
  std::array<float, 4> impulses{};

  Link link;
};

}  // namespace apsis::physics
