#pragma once

#include "physics/collide/manifold.h"
#include "physics/collide/polyhedra/axes.h"

namespace apsis::physics {

/// Clips the side of `other` that faces a face of `own` to that face. There are no points if the
/// two overlap sideways by no more than `graze`. `separation` is that along the face's normal.
Manifold face_contact(const Geometry& own, uint32_t face, const Polyhedron& other, float separation,
                      float margin, float graze);

/// The same for two boxes.
Manifold box_face_contact(const Vec3& half_extents, const Vec3& normal, const Polyhedron& other,
                          float separation, float margin, float graze);

}  // namespace apsis::physics
