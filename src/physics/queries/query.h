#pragma once

#include <cstdint>

#include "physics/body.h"

namespace apsis::physics {

/// Which bodies a query sees.
struct QueryFilter {
  /// It sees bodies in any of these layers.
  uint32_t layers = UINT32_MAX;

  /// Unless 0, it sees only bodies that collide with one of these.
  uint32_t as_layers = 0;

  BodyId ignore;
};

/// The first thing met along a path. Of two met at once, it is the one with the lower index.
struct Hit {
  BodyId body;

  /// How much of the path lies before the hit, from 0 to 1.
  double fraction = 0;

  /// On the surface of `body`.
  DVec3 point{0};

  /// Points out of `body`.
  Vec3 normal{0};
};

}  // namespace apsis::physics
