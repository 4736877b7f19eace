#pragma once

#include <optional>

#include "physics/shapes/geometry.h"

// Casts against one shape, in its principal frame.

namespace apsis::physics {

struct LocalHit {
  double fraction;
  DVec3 point;
  DVec3 normal;
};

/// Misses if `origin` is inside.
std::optional<LocalHit> cast_ray_at(const Geometry& target, const DVec3& origin, const DVec3& path);

/// `start` is the pose of the principal frame of `moving`. If the two overlap there, the hit is at
/// fraction 0, unless the path leads out.
std::optional<LocalHit> cast_shape_at(const Geometry& target, const Geometry& moving,
                                      const Pose& start, const DVec3& path);

}  // namespace apsis::physics
