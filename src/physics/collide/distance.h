#pragma once

#include "physics/shapes/geometry.h"

namespace apsis::physics {

/// The nearest points of two shapes' cores, in the principal frame of the first.
struct CoreDistance {
  DVec3 on_a{0};

  /// From A towards B; meaningless when the distance is 0.
  DVec3 normal{0, 1, 0};

  /// 0 when the cores touch or overlap.
  double distance = 0;
};

/// By the method of Gilbert, Johnson and Keerthi. `pose` is that of `b` in the frame of `a`.
CoreDistance core_distance(const Geometry& a, const Geometry& b, const Pose& pose);

}  // namespace apsis::physics
