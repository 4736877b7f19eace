#pragma once

#include <optional>

#include "physics/body.h"
#include "physics/shapes/geometry.h"

// Queries of one shape of any kind, in its principal frame. A pose is that of a principal frame.

namespace apsis::physics {

struct LocalHit {
  /// Of the path; for `nearest_on`, the distance.
  double fraction;
  DVec3 point;
  DVec3 normal;
  uint32_t part = no_index;
  uint32_t triangle = no_index;

  /// Null for the body's own.
  const Material* material = nullptr;
};

/// Misses a convex shape that `origin` is inside, and all that lies beyond the fraction `limit`.
std::optional<LocalHit> cast_ray_at(const Geometry& target, const DVec3& origin, const DVec3& path,
                                    double limit = 1);

/// If the two overlap at `start`, the hit is at fraction 0, unless the path leads out.
std::optional<LocalHit> cast_shape_at(const Geometry& target, const Geometry& moving,
                                      const Pose& start, const DVec3& path, double limit = 1);

/// The point of `target` that is nearest to `probe` or deepest in it, if that is within `reach`.
std::optional<LocalHit> nearest_on(const Geometry& target, const Geometry& probe, const Pose& pose,
                                   double reach);

}  // namespace apsis::physics
