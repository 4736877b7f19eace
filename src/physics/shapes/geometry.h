#pragma once

#include <cstdint>

#include "base/pose.h"
#include "physics/shapes/hull.h"

namespace apsis::physics {

enum class ShapeKind : uint8_t { sphere, capsule, box, hull };

/// A cooked shape. It is held in its principal frame, which has the centre of mass at the origin
/// and the axes of inertia along x, y and z. Bodies move in that frame too, so neither collision
/// nor the solver needs an offset or an inertia matrix.
///
/// Every shape is a core (a point, a segment or a polyhedron) grown by `radius`.
struct Geometry {
  bool is_round() const { return kind == ShapeKind::sphere || kind == ShapeKind::capsule; }

  /// The point of the core that lies farthest along `direction`.
  Vec3 core_support(const Vec3& direction) const {
    if (is_round()) {
      return {0, direction.y < 0 ? -half_extents.y : half_extents.y, 0};
    }
    return hull.vertices[hull.support(direction)];
  }

  ShapeKind kind = ShapeKind::sphere;
  float radius = 0;

  /// Of a box about the origin that holds the core.
  Vec3 half_extents{0};

  /// Of the smallest sphere about the origin that holds the core.
  float core_radius = 0;

  /// Of the largest sphere about the origin that the shape holds.
  float inner_radius = 0;

  /// The core of a box or hull; otherwise empty.
  Hull hull;

  /// Where the principal frame lies in the coordinates that the shape was given in.
  LocalPose principal;

  float volume = 0;

  /// Moments of inertia per kilogram, in square metres.
  Vec3 unit_inertia{0};

  uint64_t hash = 0;
};

}  // namespace apsis::physics
