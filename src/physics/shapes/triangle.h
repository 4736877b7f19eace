#pragma once

#include <algorithm>
#include <array>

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

  std::array<Vec3, 3> corners;
};

/// A line, ready to be tried against many triangles. Those that share an edge work out the same
/// number for it, so no line slips between them. See Woop, Benthin and Wald, "Watertight
/// Ray/Triangle Intersection", 2013.
class Line {
 public:
  Line(const DVec3& origin, const DVec3& path) : origin_(origin), path_(path) {
    const DVec3 size = abs(path);
    const int flat_axis = size.x >= size.z ? 0 : 2;
    z_ = size.y > size[flat_axis] ? 1 : flat_axis;
    x_ = (z_ + 1) % 3;
    y_ = (z_ + 2) % 3;
    slope_ = size[z_] > 0 ? DVec2(path[x_], path[y_]) / path[z_] : DVec2(0);
    offset_ = DVec2(origin[x_], origin[y_]) - slope_ * origin[z_];
  }

  /// The fraction of the path at which it crosses from either side; negative if it does not, or
  /// only behind the origin.
  double crossing(const Triangle& triangle) const {
    const DVec2 a = seen(triangle.corners[0]);
    const DVec2 b = seen(triangle.corners[1]);
    const DVec2 c = seen(triangle.corners[2]);
    const double u = b.x * c.y - b.y * c.x;
    const double v = c.x * a.y - c.y * a.x;
    const double w = a.x * b.y - a.y * b.x;
    if ((std::min({u, v, w}) < 0) == (std::max({u, v, w}) > 0)) {
      return -1;
    }
    const DVec3 normal = triangle.area_normal();
    const double closing = dot(normal, path_);
    return closing != 0 ? dot(normal, triangle.corner(0) - origin_) / closing : -1;
  }

 private:
  /// Where a point is, looking along the line.
  DVec2 seen(const Vec3& point) const {
    const float* const values = &point.x;
    return DVec2(values[x_], values[y_]) - slope_ * double{values[z_]} - offset_;
  }

  DVec3 origin_;
  DVec3 path_;
  int x_;
  int y_;
  int z_;
  DVec2 slope_;
  DVec2 offset_;
};

}  // namespace apsis::physics
