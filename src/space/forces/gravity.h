#pragma once

#include <optional>
#include <variant>

#include "entities/schema.h"
#include "space/settings.h"
#include "space/shapes.h"

// To add a kind of field, describe it, give it `at` and list it in `GravityKind`.

namespace apsis::space {

struct Uniform {
  /// The acceleration at `offset` from the origin of a volume that is turned by `rotation`.
  DVec3 at(const DVec3& /*offset*/, const DQuat& rotation) const { return rotation * acceleration; }

  DVec3 acceleration{0};
};

inline Type describe(Of<Uniform> /*type*/) {
  return Record<Uniform>("uniform", "The same pull everywhere.")
      .field("acceleration", &Uniform::acceleration, "In the entity's axes.",
             acceleration_rules(true));
}

struct Radial {
  DVec3 at(const DVec3& offset, const DQuat& /*rotation*/) const {
    const double distance = length(offset);
    return distance > 1e-15 ? offset * (-strength / distance) : DVec3(0);
  }

  double strength = 0;
};

inline Type describe(Of<Radial> /*type*/) {
  return Record<Radial>("radial", "A pull towards the entity's origin.")
      .field("strength", &Radial::strength, "The same at any distance. A negative one pushes.",
             acceleration_rules(true));
}

using GravityKind = std::variant<Uniform, Radial>;

enum class Blend : uint8_t { replace, add };

inline Type describe(Of<Blend> /*type*/) {
  return describe_enum<Blend>({{"replace", "It hides lower priorities and `settings.gravity`."},
                               {"add", "It adds to what applies at its priority or below."}});
}

struct Gravity {
  GravityKind field;
  std::optional<Shape> region;
  int32_t priority = 0;
  Blend blend = Blend::replace;
};

inline Type describe(Of<Gravity> /*type*/) {
  return Record<Gravity>("gravity", "A volume of gravity, which moves and turns with its entity.")
      .field("field", &Gravity::field, "How it pulls.", {.required = true})
      .field("region", &Gravity::region,
             "It pulls bodies whose centre of mass is in this shape; everywhere if omitted.")
      .field("priority", &Gravity::priority, "The highest wins, then the first in the file.")
      .field("blend", &Gravity::blend, "How it combines with others.");
}

/// The acceleration at a point, both in the site's coordinates.
DVec3 gravity_at(const entities::Store& store, const DVec3& point);

/// The gravity on the dynamic body of `entity` during the coming step.
Vec3 gravity_for(const entities::Store& store, Entity entity);

void add_gravity(entities::Schema& schema);

}  // namespace apsis::space
