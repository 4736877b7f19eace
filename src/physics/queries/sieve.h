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
    for (int lane = 0; lane < 4; ++lane) {
      const DVec3& axis = axes[lane];
      x_[lane] = static_cast<float>(axis.x);
      y_[lane] = static_cast<float>(axis.y);
      z_[lane] = static_cast<float>(axis.z);
      low_[lane] = static_cast<float>(dot(axis, origin) - reach(-axis) - rounding);
      high_[lane] = static_cast<float>(dot(axis, origin) + reach(axis) + rounding);
    }
    travel_[3] = static_cast<float>(length);
  }

  /// Calls `visit(slot, triangle)` for those of a leaf that may be hit within `limit` of the path.
  template <typename Visit>
  void for_each_in(uint32_t leaf, float limit, const Visit& visit) const {
    mesh_.prefetch(leaf);
    const Lanes high = high_ + travel_ * limit;
    std::array<Triangle, TriangleMesh::leaf_size + 1> triangles;
    std::array<uint32_t, TriangleMesh::leaf_size + 1> slots;
    size_t count = 0;
    // With no branch, since which are kept cannot be foretold.
    mesh_.for_each_in(leaf, [&](uint32_t slot, const Triangle& triangle) {
      const Lanes a = project(triangle.corners[0]);
      const Lanes b = project(triangle.corners[1]);
      const Lanes c = project(triangle.corners[2]);
      const auto apart = std::bit_cast<std::array<uint64_t, 2>>(
          ((a < low_) & (b < low_) & (c < low_)) | ((a > high) & (b > high) & (c > high)));
      triangles[count] = triangle;
      slots[count] = slot;
      count += (apart[0] | apart[1]) == 0 ? 1 : 0;
    });
    for (size_t index = 0; index < count; ++index) {
      visit(slots[index], triangles[index]);
    }
  }

 private:
  using Lanes = float __attribute__((vector_size(16)));

  Lanes project(const Vec3& point) const { return x_ * point.x + y_ * point.y + z_ * point.z; }

  const TriangleMesh& mesh_;
  Lanes x_{};
  Lanes y_{};
  Lanes z_{};
  Lanes low_{};
  Lanes high_{};
  Lanes travel_{};
};

}  // namespace apsis::physics
