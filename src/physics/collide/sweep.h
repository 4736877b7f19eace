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

struct SweptManifold {
  /// With B at `fraction` of its path. It has no points if the two stay apart.
  Manifold manifold;
  float fraction = 0;

  /// The two are at least this far apart at the start.
  float first_separation = 0;
};

/// Finds where B first meets A, however fast it moves, by conservative advancement. A contact made
/// there stops B at the surface, and none is made with what B only passes by.
SweptManifold collide_swept(const Geometry& a, const Geometry& b, const Approach& approach,
                            SeparatingAxis& axis);

}  // namespace apsis::physics
