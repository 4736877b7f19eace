#pragma once

#include "physics/collide/distance.h"

namespace apsis::physics {

/// The shortest way to part two cores that touch or overlap, by the expanding polytope method. The
/// distance is minus their depth.
CoreDistance core_penetration(const Convex& a, const Convex& b);

}  // namespace apsis::physics
