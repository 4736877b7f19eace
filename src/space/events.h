#pragma once

#include "base/description_builder.h"
#include "entities/schema.h"

// What the last step did. In each event `a` is the sensor if there is one, and otherwise the entity
// that comes first in the scene. Events of one type are in order of `a`, then of `b`, then of time.

namespace apsis::space {

enum class TouchKind : uint8_t { begin, end, enter, exit };

inline Type describe(Of<TouchKind> /*type*/) {
  return describe_enum<TouchKind>({{"begin", "Two solids began to touch."},
                                   {"end", "They parted."},
                                   {"enter", "`b` began to overlap the sensor `a`."},
                                   {"exit", "It left."}});
}

struct Touch {
  TouchKind kind;
  Entity a;
  Entity b;
};

/// Two entities met. Resting contact, however heavy, is not an impact. `point` and `normal` are in
/// the site's coordinates.
struct Impact {
  Entity a;
  Entity b;
  DVec3 point;

  /// From `a` towards `b`.
  Vec3 normal;

  /// How fast they approached, in m/s.
  float speed;

  /// What it takes to stop that approach, in N s.
  float impulse;
};

void add_events(entities::Schema& schema);

}  // namespace apsis::space
