#pragma once

#include <span>

#include "space/site.h"

namespace apsis::space {

/// Chooses the origin, axes and velocity of `site` so that its dynamic bodies are near and their
/// ground is at rest, then sets `in_root` and the `start` of every path from what is written.
/// `order` has each entity after the one above it, and `bodies` is by entity index.
void choose_site(Site& site, std::span<const Entity> order,
                 std::span<const physics::BodyDefinition> bodies);

}  // namespace apsis::space
