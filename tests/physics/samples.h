#pragma once

#include <vector>

#include "base/random.h"
#include "physics/shapes/geometry.h"
#include "physics/shapes/shape.h"

namespace apsis::physics {

inline constexpr int sample_kinds = 4;

inline Shape random_hull(Random& random, double size, int point_count) {
  const DVec3 stretch = abs(random.in_cube(0.5)) + 0.5;
  std::vector<Vec3> points(point_count);
  for (Vec3& point : points) {
    point = Vec3(random.direction() * stretch * size);
  }
  return Shape::hull(points).value();
}

/// A sphere, capsule, box or hull that reaches about `size` from its centre.
inline Shape random_shape(Random& random, int kind, double size = 1) {
  const Vec3 extents((abs(random.in_cube(0.7)) + 0.3) * size);
  switch (kind % sample_kinds) {
    case 0:
      return Shape::sphere(extents.x).value();
    case 1:
      return Shape::capsule(extents.x / 2, extents.y).value();
    case 2:
      return Shape::box(extents).value();
    default:
      return random_hull(random, size, static_cast<int>(random.between(8, 40)));
  }
}

}  // namespace apsis::physics
