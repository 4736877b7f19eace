#pragma once

#include <span>

#include "physics/broadphase/tree.h"
#include "physics/shapes/geometry.h"

// The trees over the parts of a compound and the triangles of a mesh.

namespace apsis::physics {

/// Its items are the indices of `boxes`.
Tree tree_of(std::span<const Bounds> boxes);

/// Holds a shape whose principal frame is at `pose`.
Bounds bounds_of(const Geometry& geometry, const Pose& pose);

inline BoxSweep sweep_of(const Bounds& bounds, const DVec3& path) {
  return {bounds.center(), Vec3(path), bounds.size() * 0.5F};
}

/// Calls `visit` for each item that `bounds` meets along `path`.
template <typename Visit>
void for_each_met(const Tree& tree, const Bounds& bounds, const DVec3& path, const Visit& visit) {
  tree.cast(sweep_of(bounds, path), 1, [&](uint32_t item) {
    visit(item);
    return 1.0F;
  });
}

/// At most the distance between two boxes; negative if they overlap.
inline float gap_between(const Bounds& a, const Bounds& b) {
  const Vec3 gaps = max(a.low - b.high, b.low - a.high);
  return std::max({gaps.x, gaps.y, gaps.z});
}

}  // namespace apsis::physics
