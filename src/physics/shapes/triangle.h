#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "physics/broadphase/bounds.h"

namespace apsis::physics {

struct Triangle {
  DVec3 corner(size_t index) const { return static_cast<DVec3>(corners[index]); }

  /// Faces the side from which the corners run anticlockwise; its length is twice the area.
  DVec3 area_normal() const { return cross(corner(1) - corner(0), corner(2) - corner(0)); }

  Bounds bounds() const {
    return {min(min(corners[0], corners[1]), corners[2]),
            max(max(corners[0], corners[1]), corners[2])};
  }

  /// The fraction of `path`, perhaps negative, at which a line crosses it from either side.
  /// Triangles that share an edge work out the same number for it, so no line slips between them.
  std::optional<double> crossing(const DVec3& origin, const DVec3& path) const {
    const DVec3 a = corner(0) - origin;
    const DVec3 b = corner(1) - origin;
    const DVec3 c = corner(2) - origin;
    const double u = dot(path, cross(b, c));
    const double v = dot(path, cross(c, a));
    const double w = dot(path, cross(a, b));
    if ((std::min({u, v, w}) < 0) == (std::max({u, v, w}) > 0)) {
      return std::nullopt;
    }
    const DVec3 normal = area_normal();
    return dot(normal, a) / dot(normal, path);
  }

  std::array<Vec3, 3> corners;
};

}  // namespace apsis::physics
