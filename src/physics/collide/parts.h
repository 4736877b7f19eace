#pragma once

#include <vector>

#include "physics/body.h"
#include "physics/collide/sweep.h"

namespace apsis::physics {

/// One place where two shapes touch, or will in this step.
struct Patch {
  /// In A's principal frame, with B at `fraction` of its path. It has at least one point.
  Manifold manifold;
  float fraction = 0;

  /// Of the parts that touch; null for the body's own.
  const Material* material_a = nullptr;
  const Material* material_b = nullptr;
};

/// Appends the patches between two shapes of any kinds.
Clearance collide_parts(const Geometry& a, const Geometry& b, const Approach& approach,
                        SeparatingAxis& axis, std::vector<Patch>& patches);

}  // namespace apsis::physics
