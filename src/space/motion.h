#pragma once

#include "entities/schema.h"

namespace apsis::space {

/// How far from the site's origin a dynamic body may start, in metres. Doubles resolve 0.1 µm
/// there.
inline constexpr double site_reach = 1e9;

/// Adds `Settings`, `Place`, `Collider`, `Body`, `Lock` and the `Site` that they make.
/// The other parts of this module are added after it.
void add_motion(entities::Schema& schema);

}  // namespace apsis::space
