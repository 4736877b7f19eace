#pragma once

#include "physics/collide/axes.h"
#include "physics/collide/manifold.h"

namespace apsis::physics {

/// Clips the side of `other` that faces a face of `hull` to that face. There are no points if the
/// two overlap sideways by no more than `graze`. `separation` is that along the face's normal.
Manifold face_contact(const Hull& hull, uint32_t face, const Placed& other, float separation,
                      float margin, float graze);

}  // namespace apsis::physics
