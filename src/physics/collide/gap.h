#pragma once

#include <vector>

#include "physics/collide/convex.h"
#include "physics/collide/manifold.h"

// Collision of any two convex shapes, from their support points alone. Cylinders and the edges of
// triangles use it; other pairs have quicker ways.

namespace apsis::physics {

/// The direction along which two shapes are farthest apart, or overlap least.
struct Gap {
  /// From A towards B.
  DVec3 normal;

  /// Negative where they overlap.
  double separation;

  /// Where A's surface is nearest to B, or deepest in it.
  DVec3 on_a;

  /// Whether the normal is that of a face of B.
  bool normal_is_on_b = false;
};

/// A point of B's surface, and how far it is from A along some normal.
struct GapPoint {
  DVec3 on_b;
  double separation;
};

Gap find_gap(const Convex& a, const Convex& b);

/// Takes the normal of a face or a side instead, if that loses no more than `tolerance` metres of
/// separation. Those are exact, and give steadier points.
Gap steadied(const Convex& a, const Convex& b, const Gap& gap, double tolerance);

/// Appends the corners of where the two face each other across `gap`. One is always that near.
void find_gap_points(const Convex& a, const Convex& b, const Gap& gap,
                     std::vector<GapPoint>& points);

/// Of two shapes that are not triangles, in the frame that they are placed in.
Manifold collide_convex(const Convex& a, const Convex& b, float margin);

}  // namespace apsis::physics
