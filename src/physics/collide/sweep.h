#pragma once

#include "physics/collide/collide.h"

namespace apsis::physics {

/// How B moves in A's frame during a step.
struct Approach {
  LocalPose start;
  Vec3 path;

  /// Gaps up to this wide count as contact wherever B is on its path, in metres.
  float margin;
};

/// How far apart two shapes are at least, at the start.
struct Clearance {
  float distance = 0;

  /// The direction from A to B in which there is that gap, or zero if none is known.
  Vec3 normal{0};
};

struct SweptManifold {
  /// With B at `fraction` of its path. It has no points if the two stay apart.
  Manifold manifold;
  float fraction = 0;

  Clearance first;
};

/// Finds where B first meets A, however fast it moves, by conservative advancement. A contact made
/// there stops B at the surface, and none is made with what B only passes by.
SweptManifold collide_swept(const Geometry& a, const Geometry& b, const Approach& approach,
                            SeparatingAxis& axis);

}  // namespace apsis::physics
