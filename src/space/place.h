#pragma once

#include "base/description_builder.h"

namespace apsis::space {

/// Where an entity starts.
struct Place {
  /// The entity in whose coordinates it is written; none for the root.
  Entity above() const { return parent ? parent : frame; }

  DVec3 position{0};
  DQuat rotation{1, 0, 0, 0};
  Entity parent;
  Entity frame;
};

inline Type describe(Of<Place> /*type*/) {
  return Record<Place>("place", "Where an entity starts.")
      .field("position", &Place::position, "Of its origin.",
             {.unit = "m", .least = -1e15, .most = 1e15, .initial = true})
      .field("rotation", &Place::rotation, "A quaternion, `[x, y, z, w]`, scaled to length 1.",
             {.initial = true})
      .field("parent", &Place::parent, "The entity that it is part of. Its pose is then local.")
      .field("frame", &Place::frame,
             "The entity in whose moving, turning frame its pose and velocity are written.");
}

}  // namespace apsis::space
