#include "physics/collide/sweep.h"

#include <algorithm>

#include "physics/collide/planet.h"

namespace apsis::physics {
namespace {

Manifold collide_at(const Geometry& a, const Geometry& b, const LocalPose& pose, float margin,
                    SeparatingAxis& axis) {
  return is_planet_to(a, b) ? collide_with_planet(a, b, pose, margin)
                            : collide(a, b, pose, margin, axis);
}

void lift(Manifold& manifold, float height) {
  for (Manifold::Point& point : std::span(manifold.points).first(manifold.count)) {
    point.separation += height;
  }
}

}  // namespace

SweptManifold collide_swept(const Geometry& a, const Geometry& b, const Approach& approach,
                            SeparatingAxis& axis) {
  constexpr int most_advances = 20;
  const float thinnest = std::min(a.inner_radius, b.inner_radius);
  const float distance = length(approach.path);
  const bool is_curved = a.is_curved || b.is_curved;
  const bool is_slow = distance < 0.25F * thinnest;
  // An overlap no deeper than this is a graze, which must not deflect a ball.
  const float graze = std::min(0.0005F, 0.02F * thinnest);

  SweptManifold found;
  float before = 0;
  for (int advance = 0; advance < most_advances; ++advance) {
    const float left = 1 - found.fraction;
    const LocalPose pose{approach.start.position + approach.path * found.fraction,
                         approach.start.rotation};
    const float margin = approach.margin + distance * left;
    found.manifold = collide_at(a, b, pose, margin, axis);
    const float separation = found.manifold.separation;
    if (advance == 0) {
      found.first = {separation, found.manifold.normal};
    }

    // The solver sees A as a plane. These are B's heights above it at the ends of the path.
    const float closing = -dot(found.manifold.normal, approach.path);
    const float at_start = separation + closing * found.fraction;
    const float at_end = separation - closing * left;
    if (std::min(separation, at_end) > approach.margin) {
      found.manifold.count = 0;
      break;
    }
    if (at_start < -graze && advance > 0 && closing < 0) {
      found.fraction = (before + found.fraction) / 2;
      continue;
    }
    const bool is_there = is_curved ? separation < -graze / 2 : separation <= approach.margin;
    if (at_end >= -graze && at_end < 0 && at_start > 0 && is_curved) {
      lift(found.manifold, -at_end);
    }
    if (at_end >= -graze || (found.manifold.count > 0 && (is_there || (is_slow && !is_curved)))) {
      break;
    }
    // Polyhedra that overlap with no points have only grazed so far, and may yet meet.
    before = found.fraction;
    const float stride = separation > -graze / 2 ? (separation + graze) / closing
                                                 : thinnest / std::max(distance, thinnest);
    if (left == 0) {
      break;
    }
    found.fraction = std::min(found.fraction + stride, 1.0F);
  }
  return found;
}

}  // namespace apsis::physics
