#include "physics/collide/polyhedra/face_contact.h"

#include <algorithm>

namespace apsis::physics {
namespace {

/// Clipping adds at most one corner for each side of the other face.
using Polygon = std::array<Vec3, size_t{2} * Hull::most_face_corners + 2>;

/// Keeps what lies within a side. Gives 0 if that is no deeper than `graze`.
size_t clip(const Polygon& polygon, size_t count, const Vec3& origin, const Vec3& inwards,
            float graze, Polygon& kept) {
  size_t kept_count = 0;
  Vec3 tail = polygon[count - 1];
  float tail_depth = dot(inwards, tail - origin);
  float deepest = tail_depth;
  // Each point is written, and then kept or not, since a branch here could not be predicted.
  for (size_t index = 0; index < count && kept_count + 2 <= kept.size(); ++index) {
    const Vec3 head = polygon[index];
    const float head_depth = dot(inwards, head - origin);
    kept[kept_count] = tail + (head - tail) * (tail_depth / (tail_depth - head_depth));
    kept_count += static_cast<size_t>((tail_depth < 0) != (head_depth < 0));
    kept[kept_count] = head;
    kept_count += static_cast<size_t>(head_depth >= 0);
    deepest = std::max(deepest, head_depth);
    tail = head;
    tail_depth = head_depth;
  }
  return deepest * std::abs(deepest) > graze * graze * length_squared(inwards) ? kept_count : 0;
}

}  // namespace

Manifold face_contact(const Geometry& own, uint32_t face, const Polyhedron& other, float separation,
                      float margin, float graze) {
  const Hull& hull = own.hull;
  const Hull::Face& plane = hull.faces[face];
  if (own.kind == ShapeKind::box && other.geometry.kind == ShapeKind::box) {
    return box_face_contact(own.half_extents, plane.normal, other, separation, margin, graze);
  }
  Manifold manifold{.normal = plane.normal, .separation = separation};
  const Hull& other_hull = other.geometry.hull;
  const uint32_t incident = facing_face(other.geometry, -plane.normal * other.axes);

  std::array<Polygon, 2> polygons;
  size_t current = 0;
  size_t count = 0;
  for (const uint16_t corner : other_hull.corners_of(other_hull.faces[incident])) {
    polygons[current][count++] = other.to_outer(other_hull.vertices[corner]);
  }
  Vec3 tail = hull.vertices[hull.corners_of(plane).back()];
  for (const uint16_t corner : hull.corners_of(plane)) {
    const Vec3 inwards = cross(plane.normal, hull.vertices[corner] - tail);
    count = clip(polygons[current], count, tail, inwards, graze, polygons[1 - current]);
    if (count == 0) {
      return manifold;
    }
    current = 1 - current;
    tail = hull.vertices[corner];
  }

  std::array<Manifold::Point, std::tuple_size_v<Polygon>> candidates;
  size_t near = 0;
  for (const Vec3& point : std::span(polygons[current]).first(count)) {
    const float height = dot(plane.normal, point) - plane.offset;
    candidates[near] = {point - plane.normal * height, height};
    near += static_cast<size_t>(height <= margin);
  }
  manifold.add_best(std::span(candidates).first(near), margin);
  return manifold;
}

}  // namespace apsis::physics
