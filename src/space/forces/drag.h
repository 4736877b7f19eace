#pragma once

#include "entities/store.h"
#include "space/site.h"

namespace apsis::space {

/// Linear damping towards a frame that moves in the site. The physics world can damp only towards
/// its own rest, so such a body is given this pull instead.
struct Drag {
  /// None is needed when the body has no damping, or its frame is at rest in the site.
  explicit operator bool() const { return rate > 0; }

  DVec3 pull(const Site& site, physics::BodyId body) const;

  /// The acceleration for each m/s against the frame, held for a step.
  double rate = 0;

  /// None for the root.
  Entity frame;
};

/// The entities above `entity` must have their placements.
Drag drag_on(const entities::Store& store, Entity entity);

}  // namespace apsis::space
