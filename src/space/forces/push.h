#pragma once

#include <optional>

#include "base/description_builder.h"
#include "entities/schema.h"

namespace apsis::space {

enum class PushAxes : uint8_t { frame, own };

inline Type describe(Of<PushAxes> /*type*/) {
  return describe_enum<PushAxes>({{"frame", "Those of its `frame`, or of the root."},
                                  {"own", "The entity's, which turn with it as a thruster does."}});
}

struct Push {
  DVec3 force{0};
  DVec3 torque{0};
  std::optional<DVec3> point;
  PushAxes axes = PushAxes::frame;
};

inline Type describe(Of<Push> /*type*/) {
  return Record<Push>("push", "A constant force and torque on a dynamic body, or on a part of one.")
      .field("force", &Push::force, "In `axes`.", {.unit = "N", .least = -1e24, .most = 1e24})
      .field("torque", &Push::torque, "In `axes`.", {.unit = "N m", .least = -1e24, .most = 1e24})
      .field("point", &Push::point,
             "Where the force acts, in the entity's coordinates; its centre of mass if omitted.",
             {.unit = "m", .least = -1e7, .most = 1e7})
      .field("axes", &Push::axes, "The axes that they are constant in.");
}

void add_pushes(entities::Schema& schema);

}  // namespace apsis::space
