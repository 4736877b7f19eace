#include "render/mesh.h"

#include <array>

namespace apsis::render {
namespace {

/// A point of an outline, as (distance from the y axis, y).
struct OutlinePoint {
  Vec2 position;
  Vec2 normal;
};

/// Spins about y an outline that runs from the bottom of a solid to its top.
Mesh lathe(std::span<const OutlinePoint> outline, int sides) {
  Mesh mesh;
  for (const auto& [position, normal] : outline) {
    for (int side = 0; side < sides; ++side) {
      const double angle = 2 * pi * side / sides;
      const Vec3 outwards(cosine(angle), 0, -sine(angle));
      mesh.vertices.push_back({outwards * position.x + Vec3(0, position.y, 0),
                               outwards * normal.x + Vec3(0, normal.y, 0)});
    }
  }
  const auto count = static_cast<uint32_t>(sides);
  for (uint32_t ring = 0; ring + 1 < outline.size(); ++ring) {
    if (outline[ring].position == outline[ring + 1].position) {
      continue;
    }
    for (uint32_t side = 0; side < count; ++side) {
      const uint32_t here = ring * count + side;
      const uint32_t next = ring * count + (side + 1) % count;
      if (outline[ring].position.x > 0) {
        mesh.indices.insert(mesh.indices.end(), {here, next, next + count});
      }
      if (outline[ring + 1].position.x > 0) {
        mesh.indices.insert(mesh.indices.end(), {here, next + count, here + count});
      }
    }
  }
  return mesh;
}

}  // namespace

void Mesh::add_face(std::span<const Vec3> corners, const Vec3& normal) {
  const auto first = static_cast<uint32_t>(vertices.size());
  for (const Vec3& corner : corners) {
    vertices.push_back({corner, normal});
  }
  for (uint32_t corner = 2; corner < corners.size(); ++corner) {
    indices.insert(indices.end(), {first, first + corner - 1, first + corner});
  }
}

Mesh box_mesh() {
  Mesh mesh;
  const Mat3 axes(1);
  for (int axis = 0; axis < 3; ++axis) {
    for (const float sign : {-1.0F, 1.0F}) {
      const Vec3 normal = axes[axis] * sign;
      const Vec3 u = axes[(axis + 1) % 3];
      const Vec3 v = cross(normal, u);
      mesh.add_face(std::array{normal - u - v, normal + u - v, normal + u + v, normal - u + v},
                    normal);
    }
  }
  return mesh;
}

Mesh cylinder_mesh(int sides) {
  const std::array<OutlinePoint, 6> outline{{{{0, -1}, {0, -1}},
                                             {{1, -1}, {0, -1}},
                                             {{1, -1}, {1, 0}},
                                             {{1, 1}, {1, 0}},
                                             {{1, 1}, {0, 1}},
                                             {{0, 1}, {0, 1}}}};
  return lathe(outline, sides);
}

Mesh capsule_mesh(int sides) {
  const int rings = sides / 4;
  std::vector<OutlinePoint> outline(2 * static_cast<size_t>(rings + 1));
  for (int ring = 0; ring <= rings; ++ring) {
    const double from_pole = (pi / 2 - 1e-6) * ring / rings;
    const Vec2 low(sine(from_pole), -cosine(from_pole));
    const Vec2 high(low.x, -low.y);
    outline[ring] = {low, low};
    outline[outline.size() - 1 - ring] = {high, high};
  }
  return lathe(outline, sides);
}

Mesh disc_mesh(int sides, int rings) {
  std::vector<OutlinePoint> outline;
  for (int ring = rings; ring >= 0; --ring) {
    outline.push_back({Vec2(static_cast<double>(ring) / rings, 0), {0, 1}});
  }
  return lathe(outline, sides);
}

}  // namespace apsis::render
