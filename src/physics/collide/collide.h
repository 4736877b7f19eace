#pragma once

#include <cstdint>

#include "physics/collide/manifold.h"
#include "physics/shapes/geometry.h"

namespace apsis::physics {

/// The features whose axis parted two polyhedra the most. It is tried first the next time.
struct SeparatingAxis {  // NOLINTNEXTLINE(performance-enum-size): hashed, so it has no padding.
  enum class Kind : uint32_t { none, face_of_a, face_of_b, edges };

  Kind kind = Kind::none;
  uint16_t on_a = 0;
  uint16_t on_b = 0;
};

/// Finds the points at which the convex `a` and `b` are within `margin`. `pose` is that of `b` in
/// the frame of `a`.
Manifold collide(const Geometry& a, const Geometry& b, const LocalPose& pose, float margin,
                 SeparatingAxis& axis);

// The cases of `collide`. A round shape is a sphere or a capsule.
Manifold collide_round_shapes(const Geometry& a, const Geometry& b, const LocalPose& pose,
                              float margin);
Manifold collide_polyhedron_with_round(const Geometry& a, const Geometry& b, const LocalPose& pose,
                                       float margin);
Manifold collide_polyhedra(const Geometry& a, const Geometry& b, const LocalPose& pose,
                           float margin, SeparatingAxis& axis);

}  // namespace apsis::physics
