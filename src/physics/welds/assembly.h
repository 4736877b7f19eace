#pragma once

#include <cstdint>
#include <vector>

#include "base/handle.h"
#include "base/hash.h"
#include "base/pose.h"

namespace apsis::physics {

/// Dynamic bodies that fixed joints hold together. No row of the solver does that, so nothing can
/// sag: they are placed after each step by their leader.
struct Assembly {
  struct Member {
    /// Its principal frame in the leader's.
    Pose mount;

    uint32_t body = 0;

    /// The member that it hangs from, which comes before it, and the joint between them. The first
    /// member hangs from the anchor, or from nothing.
    uint32_t parent = no_index;
    uint32_t weld = no_index;

    /// Its own, which its record lacks while it is anchored.
    float root_inverse_mass = 0;
    Vec3 root_inverse_inertia{0};

    // As the step began.
    Vec3 velocity{0};
    Vec3 angular_momentum{0};
    float spare = 0;
  };

  void hash_into(Hasher& hasher) const {
    hasher.add(leader, is_anchored, is_stirred, is_new);
    hasher.add_array(members);
    hasher.add_array(loops);
  }

  /// A static or kinematic body that one of them is welded to, the anchor. If there is none, a
  /// hidden body with all their mass, the carrier.
  uint32_t leader = 0;
  bool is_anchored = false;

  /// Whether the loads on its welds may have changed, and whether they have never been found.
  bool is_stirred = true;
  bool is_new = true;

  std::vector<Member> members;

  /// The welds that are no member's `weld`.
  std::vector<uint32_t> loops;
};

/// Where a member or a carrier is found.
struct Seat {
  uint32_t assembly = no_index;
  uint32_t member = no_index;
};

}  // namespace apsis::physics
