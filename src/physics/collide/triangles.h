#pragma once

#include <vector>

#include "physics/collide/convex.h"
#include "physics/collide/meetings.h"
#include "physics/shapes/triangle_mesh.h"

namespace apsis::physics {

/// A convex shape, or a triangle of another mesh, that moves in a mesh's coordinates.
struct Visitor {
  Convex convex;
  DVec3 path;

  /// Gaps up to this wide count as contact wherever it is on its path, in metres.
  double margin;

  /// Half its thickness.
  double inner_radius;

  /// A point within it. It belongs on the side of each triangle where this is.
  DVec3 inside;

  /// For a triangle of a solid, which is only ever pushed inwards, its normal; otherwise zero.
  DVec3 outwards{0};

  const Material* material = nullptr;
};

/// Appends the meetings of `visitor`, as B, on `mesh`, whose triangles have `material` unless they
/// have their own. Edges and vertices that the surface hides make none. Gives a lower bound on the
/// distance at the start, of at most the margin.
double collide_with_triangles(const TriangleMesh& mesh, const Material* material,
                              const Visitor& visitor, std::vector<Meeting>& meetings);

/// A quick lower bound, of at most `reach`, on the distance of a shape from a mesh.
double clearance(const TriangleMesh& mesh, const Convex& convex, double reach);

}  // namespace apsis::physics
