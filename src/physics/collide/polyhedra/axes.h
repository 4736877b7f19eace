#pragma once

#include <cstdint>
#include <limits>

#include "physics/broadphase/bounds.h"
#include "physics/shapes/geometry.h"

// The searches of the separating-axis test, across SIMD lanes. Of equals they give the first.

namespace apsis::physics {

/// As another sees it.
struct Polyhedron {
  Vec3 to_outer(const Vec3& point) const { return position + axes * point; }

  const Geometry& geometry;
  Mat3 axes;
  Vec3 position;
};

struct Axis {
  float separation = -std::numeric_limits<float>::infinity();
  uint32_t on_own = 0;
  uint32_t on_other = 0;
};

/// The index of the vertex that lies farthest along `direction`.
uint32_t farthest_vertex(const Geometry& geometry, const Vec3& direction);

/// Of the faces that hold the farthest vertex, the one that best faces `direction`.
uint32_t facing_face(const Geometry& geometry, const Vec3& direction);

/// The face of `own` that `other` is farthest above, if that is more than `to_beat`.
Axis best_face(const Geometry& own, const Polyhedron& other, float to_beat);

/// The same for pairs of edges. `own` is placed in the frame of `other`, and `other` in that of
/// `own`.
Axis best_edges(const Polyhedron& own, const Polyhedron& other, float to_beat);

/// Those two for a box with these half extents and another box.
Axis best_box_face(const Vec3& half_extents, const Polyhedron& other);
Axis best_box_edges(const Vec3& half_extents, const Polyhedron& other);

}  // namespace apsis::physics
