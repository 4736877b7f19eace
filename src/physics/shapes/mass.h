#pragma once

#include "base/pose.h"
#include "physics/shapes/hull.h"

namespace apsis::physics {

/// The moments of a solid's volume about the origin. Those of separate solids add.
struct Moments {
  /// Adds the tetrahedron between the origin and a triangle, anticlockwise seen from outside.
  void add_triangle(const DVec3& a, const DVec3& b, const DVec3& c);

  double volume = 0;

  /// The integrals of p and of p pᵀ.
  DVec3 first{0};
  DMat3 second{0};
};

/// A solid's centre of mass, its axes of inertia, and its inertia per kilogram about them.
struct PrincipalInertia {
  Pose frame;
  DVec3 unit_inertia;
};

/// About `origin`, which should be near the hull.
Moments moments_of(const Hull& hull, const DVec3& origin);

PrincipalInertia principal_inertia(const Moments& moments);

}  // namespace apsis::physics
