#pragma once

#include <cstdint>

#include "physics/body.h"

namespace apsis::physics {

/// Which bodies a query sees.
struct QueryFilter {
  /// It sees bodies in any of these layers.
  uint32_t layers = UINT32_MAX;

  /// Unless 0, it sees only bodies that collide with one of these.
  uint32_t as_layers = 0;

  BodyId ignore;
  bool sees_sensors = false;
};

/// It does not see a convex shape or part that it starts inside. It sees both sides of a mesh.
struct Ray {
  DVec3 origin{0};
  DVec3 path{0};
};

/// Slides a shape along `path` without turning it. A body that it overlaps at the start is hit at
/// fraction 0, unless the path leads out of it.
struct ShapeCast {
  Shape shape;
  Pose start;
  DVec3 path{0};
};

/// Looks round a shape, or round a point if the shape is empty.
struct Probe {
  Shape shape;
  Pose pose;

  /// It sees what is this near, in metres; with 0, only what it overlaps. It may be infinite.
  double reach = 0;
};

/// A place on the surface of a body.
struct SurfacePoint {
  BodyId body;
  DVec3 point{0};

  /// Points out of `body`; on a mesh, to the side that the query came from.
  Vec3 normal{0};

  /// The indices that the part of a compound and the triangle of a mesh were defined with;
  /// otherwise `no_index`.
  uint32_t part = no_index;
  uint32_t triangle = no_index;

  /// That of the triangle, or else of the part, or else of the body.
  Material material;
};

/// The first thing met along a path. Of two bodies met at once, it is the one with the lower index.
struct Hit : SurfacePoint {
  /// How much of the path lies before the hit, from 0 to 1.
  double fraction = 0;
};

/// Where a body is nearest to a probe, or deepest in it.
struct Nearest : SurfacePoint {
  /// Negative where they overlap. The probe's own point is this far along the normal.
  double distance = 0;
};

}  // namespace apsis::physics
