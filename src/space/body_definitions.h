#pragma once

#include <vector>

#include "entities/schema.h"
#include "physics/body.h"

namespace apsis::space {

/// Turns `collider`, `body`, `character` and `lock` into one definition for each entity index, less
/// its pose and velocity, and with its locks in the axes of the entity above. An entity with none
/// of them is fixed and has no shape.
std::vector<physics::BodyDefinition> define_bodies(const entities::Store& store,
                                                   entities::Problems& problems);

}  // namespace apsis::space
