#pragma once

#include <array>

#include "physics/collide/polyhedra/axes.h"
#include "physics/shapes/geometry.h"
#include "physics/shapes/triangle.h"

namespace apsis::physics {

/// A point, a segment or a flat convex polygon.
struct Feature {
  /// Clipping adds at most one corner for each side of the other face.
  static constexpr size_t most_corners = size_t{2} * Hull::most_face_corners;

  void add(const DVec3& corner) { corners[count++] = corner; }
  bool is_face() const { return count >= 3; }
  std::span<const DVec3> points() const { return std::span(corners).first(count); }

  /// Keeps what lies within a plane, or nothing if that is no deeper than `graze`. `inwards` must
  /// be a unit vector unless `graze` is 0.
  void clip(const DVec3& origin, const DVec3& inwards, double graze = 0);

  /// Of a face. The corners run anticlockwise about it.
  DVec3 normal{0};
  size_t count = 0;
  std::array<DVec3, most_corners> corners;
};

/// Any convex shape, or a triangle, placed in some frame.
struct Convex {
  explicit Convex(const Geometry& shape) : geometry(&shape), radius(shape.radius) {}

  Convex(const Geometry& shape, const Pose& pose)
      : geometry(&shape),
        position(pose.position),
        axes(mat3_cast(pose.rotation)),
        radius(shape.radius) {}

  Convex(const DVec3& a, const DVec3& b, const DVec3& c)
      : position((a + b + c) / 3.0), axes(a - position, b - position, c - position) {}

  explicit Convex(const Triangle& triangle)
      : Convex(triangle.corner(0), triangle.corner(1), triangle.corner(2)) {}

  Convex(const Triangle& triangle, const Pose& pose)
      : Convex(pose.to_outer(triangle.corner(0)), pose.to_outer(triangle.corner(1)),
               pose.to_outer(triangle.corner(2))) {}

  Convex seen_from(const Pose& frame) const {
    Convex other = *this;
    other.position = frame.to_local(position);
    other.axes = mat3_cast(conjugate(frame.rotation)) * axes;
    return other;
  }

  Convex moved(const DVec3& shift) const {
    Convex other = *this;
    other.position += shift;
    return other;
  }

  /// The point of the core that lies farthest along `direction`.
  DVec3 support(const DVec3& direction) const {
    const DVec3 local = direction * axes;
    if (geometry == nullptr) {
      const int first = local.x >= local.y ? 0 : 1;
      return position + axes[local[first] >= local.z ? first : 2];
    }
    const DVec3 half(geometry->half_extents);
    const double y = std::copysign(half.y, local.y);
    switch (geometry->kind) {
      case ShapeKind::box:
        return position +
               axes * DVec3(std::copysign(half.x, local.x), y, std::copysign(half.z, local.z));
      case ShapeKind::hull:
        return position +
               axes * DVec3(geometry->hull.vertices[farthest_vertex(*geometry, Vec3(local))]);
      case ShapeKind::cylinder: {
        const double across = std::sqrt(local.x * local.x + local.z * local.z);
        const double scale = across > 0 ? half.x / across : 0;
        return position + axes * DVec3(local.x * scale, y, local.z * scale);
      }
      default:
        return position + axes[1] * y;
    }
  }

  /// The height of its lowest point above the plane through `origin` with the unit `normal`.
  double height_above(const DVec3& origin, const DVec3& normal) const {
    return dot(support(-normal) - origin, normal) - radius;
  }

  /// The part of the core that best faces the unit vector `direction`.
  Feature feature(const DVec3& direction) const;

  Bounds bounds() const;

  bool is_round() const { return geometry != nullptr && geometry->is_round(); }

  /// Null for a triangle.
  const Geometry* geometry = nullptr;
  DVec3 position{0};

  /// Of a triangle, these are its corners from `position`.
  DMat3 axes{1};
  double radius = 0;
};

}  // namespace apsis::physics
