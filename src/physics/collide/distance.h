#pragma once

#include "physics/collide/convex.h"

namespace apsis::physics {

/// The nearest points of two shapes' cores.
struct CoreDistance {
  DVec3 on_a{0};

  /// From A towards B; meaningless when the distance is 0.
  DVec3 normal{0, 1, 0};

  /// 0 when the cores touch or overlap.
  double distance = 0;
};

/// Of a box about the origin, which may be flat, and the segment `center` ± `half`.
CoreDistance segment_distance(const DVec3& half_extents, const DVec3& center, const DVec3& half);

/// By the method of Gilbert, Johnson and Keerthi.
CoreDistance core_distance(const Convex& a, const Convex& b);

/// In the principal frame of `a`, in which `b` is at `pose`.
inline CoreDistance core_distance(const Geometry& a, const Geometry& b, const Pose& pose) {
  return core_distance(Convex(a), Convex(b, pose));
}

}  // namespace apsis::physics
