#pragma once

#include <cstdint>
#include <memory>

#include "base/pose.h"
#include "physics/shapes/hull_table.h"

namespace apsis::physics {

struct Compound;
class TriangleMesh;

/// A height field is a `mesh`.
enum class ShapeKind : uint8_t { sphere, capsule, box, hull, cylinder, compound, mesh };

/// A cooked shape. It is held in its principal frame, which has the centre of mass at the origin
/// and the axes of inertia along x, y and z. Bodies move in that frame too, so neither collision
/// nor the solver needs an offset or an inertia matrix.
///
/// A convex shape is a core (a point, a segment, a polyhedron or a cylinder) grown by `radius`.
struct Geometry {
  bool is_round() const { return kind == ShapeKind::sphere || kind == ShapeKind::capsule; }
  bool is_polyhedron() const { return kind == ShapeKind::box || kind == ShapeKind::hull; }
  bool is_convex() const { return kind < ShapeKind::compound; }

  ShapeKind kind = ShapeKind::sphere;
  float radius = 0;

  /// Of a box about the origin that holds the core.
  Vec3 half_extents{0};

  /// Of the smallest sphere about the origin that holds the core.
  float core_radius = 0;

  /// Of the largest sphere about the origin that the shape holds. For a compound or mesh it is
  /// half a typical thickness.
  float inner_radius = 0;

  /// The core of a box or hull; otherwise empty.
  Hull hull;
  HullTable table;

  /// Where the principal frame lies in the coordinates that the shape was given in.
  LocalPose principal;

  float volume = 0;

  /// Moments of inertia per kilogram, in square metres.
  Vec3 unit_inertia{0};

  uint64_t hash = 0;

  /// Whether it, or any part of it, is a sphere, capsule or cylinder.
  bool is_curved = false;

  /// Each is null unless the shape is of that kind.
  std::shared_ptr<const Compound> compound;
  std::shared_ptr<const TriangleMesh> mesh;
};

}  // namespace apsis::physics
