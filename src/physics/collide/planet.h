#pragma once

#include "physics/collide/manifold.h"
#include "physics/shapes/geometry.h"

namespace apsis::physics {

/// Whether `a` is a sphere so much larger than the polyhedron `b` that it is ground to it.
inline bool is_planet_to(const Geometry& a, const Geometry& b) {
  return a.kind == ShapeKind::sphere && (b.kind == ShapeKind::box || b.kind == ShapeKind::hull) &&
         a.radius > 12 * b.core_radius;
}

/// Takes the planet to be flat under `b`, which then stands on its corners. On the true curve it
/// would balance on one point and rock for ever. A corner is left above the ground by at most a
/// twenty-fourth of the body's radius.
Manifold collide_with_planet(const Geometry& a, const Geometry& b, const LocalPose& pose,
                             float margin);

}  // namespace apsis::physics
