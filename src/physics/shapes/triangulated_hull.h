#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/math.h"
#include "base/result.h"

namespace apsis::physics {

struct TriangulatedHull {
  struct Triangle {
    /// Indices of points, anticlockwise seen from outside.
    std::array<uint32_t, 3> corners;

    /// The triangle across the side that starts at each corner.
    std::array<uint32_t, 3> neighbours;

    /// Points outwards, with a length in proportion to the area.
    DVec3 area_normal;
  };

  std::vector<Triangle> triangles;

  /// The longest side of the points' bounding box.
  double size = 0;
};

/// Quickhull on the points snapped to a grid of a millionth of their extent. Its tests are exact in
/// integers, so no input can make it inconsistent and every CPU finds the same triangles.
Result<TriangulatedHull> triangulate_hull(std::span<const Vec3> points);

}  // namespace apsis::physics
