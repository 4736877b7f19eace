#pragma once

#include <vector>

#include "entities/schema.h"

namespace apsis::space {

/// How many parents and frames may lie above an entity.
inline constexpr uint32_t most_depth = 256;

/// The tree that `parent` and `frame` make.
struct Hierarchy {
  /// Every entity, each after the one above it.
  std::vector<Entity> order;

  /// By entity index; none for the root.
  std::vector<Entity> above;
};

/// A link that closes a cycle or lies too deep is reported and left out.
Hierarchy find_hierarchy(const entities::Store& store, entities::Problems& problems);

/// The `frame` of `entity` or of its topmost parent; none for the root. The entities above `entity`
/// must have their placements in the site.
Entity frame_of(const entities::Store& store, Entity entity);

}  // namespace apsis::space
