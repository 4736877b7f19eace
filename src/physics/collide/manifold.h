#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/pose.h"

namespace apsis::physics {

/// Where two convex shapes touch or nearly touch, in the principal frame of the first, A.
struct Manifold {
  static constexpr uint32_t most_points = 4;

  struct Point {
    /// On the surface of A. That of B is `separation` further along the normal.
    Vec3 on_a;

    /// Negative where they overlap.
    float separation;
  };

  void add(const Point& point) { points[count++] = point; }

  /// Takes the points of `candidates` that are within `margin`; of more than four, the deepest and
  /// three that span the most area. It reorders `candidates`.
  void add_best(std::span<Point> candidates, float margin);

  /// Like `add_best`, for candidates that may also lie inside the others' outline, in a row or on
  /// top of each other. There must be some, and it keeps only as many as it needs.
  void add_outline(std::span<Point> candidates);

  /// The same contact with A and B exchanged. `b` is the pose of the present B.
  Manifold flipped(const LocalPose& b) const;

  /// From A towards B. It is set even when there are no points.
  Vec3 normal{0, 1, 0};

  /// The gap between the shapes along the normal, which is at most their distance.
  float separation = 0;

  /// Whether the normal belongs to a face of B, and so turns with B.
  bool normal_is_on_b = false;

  uint32_t count = 0;
  std::array<Point, most_points> points;
};

}  // namespace apsis::physics
