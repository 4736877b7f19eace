#pragma once

#include "base/pose.h"
#include "physics/shapes/geometry.h"

namespace apsis::physics {

/// The moments of a solid's volume about the origin. Those of separate solids add.
struct Moments {
  /// Adds the tetrahedron between the origin and a triangle, anticlockwise seen from outside.
  void add_triangle(const DVec3& a, const DVec3& b, const DVec3& c);

  /// Adds a triangle as a thin sheet.
  void add_sheet(const DVec3& a, const DVec3& b, const DVec3& c, double thickness);

  /// Adds a solid whose principal frame is at `pose`.
  void add_solid(double solid_volume, const DVec3& unit_inertia, const Pose& pose);

  double volume = 0;

  /// The integrals of p and of p pᵀ.
  DVec3 first{0};
  DMat3 second{0};
};

/// About `origin`, which should be near the hull.
Moments moments_of(const Hull& hull, const DVec3& origin);

/// Sets the principal frame, volume and inertia of `geometry` from its moments about `origin`.
void set_mass(Geometry& geometry, const Moments& moments, const DVec3& origin);

}  // namespace apsis::physics
