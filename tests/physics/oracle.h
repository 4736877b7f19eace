#pragma once

#include "physics/shapes/geometry.h"

namespace apsis::physics {

/// The gap between two shapes along a unit direction, from their vertices alone.
double gap_along(const Geometry& a, const Geometry& b, const Pose& pose, const DVec3& direction);

/// The distance between two shapes, or minus the depth of their overlap, by brute force: the
/// greatest gap along every direction that any two features can define. For a compound or mesh it
/// is the least over the parts or triangles.
double signed_distance(const Geometry& a, const Geometry& b, const Pose& pose);

}  // namespace apsis::physics
