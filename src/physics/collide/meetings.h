#pragma once

#include <span>
#include <vector>

#include "physics/collide/parts.h"

namespace apsis::physics {

/// One point at which a part of B meets a part of A, somewhere along B's path.
struct Meeting {
  /// The point of B, where it is at the start.
  DVec3 on_b;

  /// From A towards B.
  DVec3 normal;

  /// At the start, from the plane in which it will touch.
  double separation;

  /// How far along its path B was when this was found.
  double fraction;

  const Material* material_a;
  const Material* material_b;
  bool normal_is_on_b;
};

/// Normals within this cosine, of one degree, count as one.
inline constexpr double same_normal_cosine = 0.99985;

/// Appends a few patches that stand for all of `meetings`, which it reorders.
void merge_meetings(std::span<Meeting> meetings, const DVec3& path, std::vector<Patch>& patches);

}  // namespace apsis::physics
