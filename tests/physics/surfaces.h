#pragma once

#include <vector>

#include "physics/shapes/definitions.h"
#include "physics/shapes/geometry.h"

namespace apsis::physics {

/// A mesh that a test builds.
struct Surface {
  Shape shape() const { return Shape::mesh({vertices, triangles}).value(); }

  /// Adds a sheet of `cells` by `cells`, through `place(u, v)` for u and v from -1 to 1.
  template <typename Place>
  Surface& add_sheet(uint32_t cells, const Place& place) {
    const auto first = static_cast<uint32_t>(vertices.size());
    for (uint32_t row = 0; row <= cells; ++row) {
      for (uint32_t column = 0; column <= cells; ++column) {
        vertices.emplace_back(place(2.0 * column / cells - 1, 2.0 * row / cells - 1));
        if (row < cells && column < cells) {
          const uint32_t here = first + row * (cells + 1) + column;
          triangles.push_back({here, here + cells + 1, here + cells + 2});
          triangles.push_back({here, here + cells + 2, here + 1});
        }
      }
    }
    return *this;
  }

  /// Adds the six sides of a box, which share no vertices. `cells` must be a power of two.
  Surface& add_box(const DVec3& half_extents, uint32_t cells = 1, const DVec3& center = DVec3(0)) {
    for (int side = 0; side < 6; ++side) {
      add_sheet(cells, [&](double u, double v) {
        const double sign = side < 3 ? 1 : -1;
        DVec3 point(0);
        point[side % 3] = sign;
        point[(side + 1) % 3] = v * sign;
        point[(side + 2) % 3] = u;
        return center + point * half_extents;
      });
    }
    return *this;
  }

  std::vector<Vec3> vertices;
  std::vector<IndexedTriangle> triangles;
};

/// A level square at y = 0.
inline Surface flat_surface(double half_width, uint32_t cells) {
  return Surface().add_sheet(cells,
                             [&](double u, double v) { return DVec3(u, 0, v) * half_width; });
}

/// Of `count` by `count` heights.
template <typename Height>
Shape field_of(uint32_t count, float spacing, const Height& height) {
  std::vector<float> heights;
  const double middle = (count - 1) / 2.0;
  for (uint32_t row = 0; row < count; ++row) {
    for (uint32_t column = 0; column < count; ++column) {
      heights.push_back(
          static_cast<float>(height((column - middle) * spacing, (row - middle) * spacing)));
    }
  }
  return Shape::heightfield({heights, count, Vec2(spacing)}).value();
}

}  // namespace apsis::physics
