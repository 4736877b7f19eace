#pragma once

#include <vector>

#include "base/random.h"
#include "physics/shapes/triangle_mesh.h"
#include "physics/surfaces.h"

namespace apsis::physics {

/// The convex kinds, and those with the compound, two meshes and the height field.
inline constexpr int sample_kinds = 5;
inline constexpr int all_sample_kinds = 9;

inline Shape random_hull(Random& random, double size, int point_count) {
  const DVec3 stretch = abs(random.in_cube(0.5)) + 0.5;
  std::vector<Vec3> points(point_count);
  for (Vec3& point : points) {
    point = Vec3(random.direction() * stretch * size);
  }
  return Shape::hull(points).value();
}

/// A sphere, capsule, box, hull or cylinder that reaches about `size` from its centre.
inline Shape random_shape(Random& random, int kind, double size = 1) {
  const Vec3 extents((abs(random.in_cube(0.7)) + 0.3) * size);
  switch (kind % sample_kinds) {
    case 0:
      return Shape::sphere(extents.x).value();
    case 1:
      return Shape::capsule(extents.x / 2, extents.y).value();
    case 2:
      return Shape::box(extents).value();
    case 3:
      return random_hull(random, size, static_cast<int>(random.between(8, 40)));
    default:
      return Shape::cylinder(extents.x, extents.y).value();
  }
}

/// One of those, or else a compound, a closed mesh, a crumpled sheet or a height field.
inline Shape random_any_shape(Random& random, int kind, double size = 1) {
  std::vector<Part> parts(3);
  switch (kind % all_sample_kinds - sample_kinds) {
    case 0:
      for (Part& part : parts) {
        const auto part_kind = static_cast<int>(random.between(0, 4));
        part = {part_kind == 3 ? random_hull(random, size / 2, 7)
                               : random_shape(random, part_kind, size / 2),
                to_floats({random.in_cube(size / 2), random.rotation()})};
      }
      return Shape::compound(parts).value();
    case 1:
      return Surface().add_box((abs(random.in_cube(0.7)) + 0.3) * size).shape();
    case 2:
      return Surface()
          .add_sheet(
              2, [&](double u, double v) { return (DVec3(u, 0, v) + random.in_cube(0.3)) * size; })
          .shape();
    case 3:
      return field_of(4, static_cast<float>(size * 0.6),
                      [&](double, double) { return random.between(-0.3, 0.3) * size; });
    default:
      return random_shape(random, kind % all_sample_kinds, size);
  }
}

}  // namespace apsis::physics
