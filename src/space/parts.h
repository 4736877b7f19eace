#pragma once

#include <span>
#include <vector>

#include "entities/schema.h"
#include "physics/body.h"

// A part is a collider that a dynamic body carries. It is simulated as a body of its own, welded to
// that one, so it keeps its own layer, material and events.

namespace apsis::space {

struct CarriedPart {
  Entity entity;

  /// Its pose is in the coordinates of the carrier.
  physics::BodyDefinition definition;
};

/// Moves the parts out of `bodies`, which is by entity index, and shares each carrier's mass with
/// its parts. `order` has each entity after the one above it, and all have their placements.
std::vector<CarriedPart> take_parts(entities::Store& store, std::span<const Entity> order,
                                    std::span<physics::BodyDefinition> bodies,
                                    entities::Problems& problems);

/// Adds the parts to the site, which has their carriers.
void weld_parts(entities::Store& store, std::span<const CarriedPart> parts,
                entities::Problems& problems);

}  // namespace apsis::space
