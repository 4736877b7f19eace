#pragma once

#include <bit>

#include "physics/shapes/triangle_mesh.h"

namespace apsis::physics {

/// Rules out most triangles that a cast passes by, on four axes at once: three across the path and
/// one along it. It never rules out one that is hit.
class Sieve {
 public:
  /// `reach(axis)` gives how far what is cast extends from `origin` along a unit vector.
  template <typename Reach>
  Sieve(const TriangleMesh& mesh, const DVec3& origin, const DVec3& path, const Reach& reach)
      : mesh_(mesh) {
    const DVec3 along = direction_or(path, DVec3(0, -1, 0));
    // Ground tends to be level, and seen from the side a level triangle is thin.
    const DVec3 side = direction_or(DVec3(along.z, 0, -along.x), DVec3(1, 0, 0));
    const DVec3 up = cross(along, side);
    const std::array axes{side, up, side * 0.6 + up * 0.8, along};
    const Vec3 extent = max(-mesh.bounds().low, mesh.bounds().high);
    const double length = dot(path, along);
    const double rounding = 1e-5 + 1e-6 * (extent.x + extent.y + extent.z + length);
    for (size_t index = 0; index < axes.size(); ++index) {
      const DVec3& axis = axes[index];
      slabs_[index] = {Vec3(axis), static_cast<float>(dot(axis, origin) - reach(-axis) - rounding),
                       static_cast<float>(dot(axis, origin) + reach(axis) + rounding)};
    }
    length_ = static_cast<float>(length);
  }

  /// Calls `visit(index, triangle)` for those of a leaf that may be hit within `limit` of the path.
  template <typename Visit>
  void for_each_in(uint32_t leaf, float limit, const Visit& visit) const {
    mesh_.with_leaf(leaf, [&](const TriangleMesh::Leaf& triangles) {
      for (uint32_t bits = sift(triangles, limit); bits != 0; bits &= bits - 1) {
        const auto lane = static_cast<uint32_t>(std::countr_zero(bits));
        visit(triangles.indices[lane], triangles.triangle(lane));
      }
    });
  }

  /// What is cast stays between two planes.
  struct Slab {
    Vec3 axis;
    float low;
    float high;
  };

 private:
  /// A bit for each triangle that reaches into every slab.
  uint32_t sift(const TriangleMesh::Leaf& leaf, float limit) const;

  const TriangleMesh& mesh_;

  /// The last lies along the path, and leaves out its length.
  std::array<Slab, 4> slabs_;
  float length_;
};

}  // namespace apsis::physics
