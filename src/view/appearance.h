#pragma once

#include <optional>

#include "render/object.h"
#include "space/shapes.h"
#include "world/world.h"

// What each entity looks like, whether or not it has a `model`.

namespace apsis::view {

/// None if the entity is not drawn, or is drawn as a figure.
std::optional<space::Shape> shown_shape(const world::World& world, Entity entity);

/// Whether the entity is a character that is drawn as a figure.
bool has_figure(const world::World& world, Entity entity);

/// That of the entity's `model`. With none, things that stay still are grey and chequered, so that
/// motion over them shows, and the rest are coloured, so that neighbours can be told apart.
render::Material material_of(const world::World& world, Entity entity);

/// Whether gravity and contacts move it.
bool is_dynamic(const world::World& world, Entity entity);

}  // namespace apsis::view
