#pragma once

#include "entities/schema.h"

namespace apsis::world {

/// Reports each name in a `collides_with` that no collider uses and that is near one in use. Other
/// unused names are allowed, since they may be meant for what another scene holds.
void check_layer_names(entities::Store& store, entities::Problems& problems);

}  // namespace apsis::world
