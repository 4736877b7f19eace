#pragma once

#include "world/universe.h"

namespace apsis::testing {

/// Every kind of shape and joint, a vehicle, a character, sensors, locks, pushes and welded parts.
std::vector<Thing> mixed_scene();

}  // namespace apsis::testing
