#pragma once

#include <vector>

#include "base/description_builder.h"
#include "physics/character/motor.h"

namespace apsis::entities {
class Schema;
class Store;
}  // namespace apsis::entities

namespace apsis::space {

struct Character : physics::CharacterSettings {};

inline Type describe(Of<Character> /*type*/) {
  const auto up_to = [](double most, const char* unit) { return Rules{unit, 0, most}; };
  return Record<Character>("character",
                           "A walker: an upright capsule with its feet at the origin, facing -z. "
                           "It needs no `collider`, and a `body` only to start it moving.")
      .field("height", &Character::height, "From feet to crown; at least twice the radius.",
             {.unit = "m", .least = 0.02, .most = 1000})
      .field("radius", &Character::radius, "Half its width.",
             {.unit = "m", .least = 0.01, .most = 500})
      .field("mass", &Character::mass, "Its weight and momentum come from this.",
             {.unit = "kg", .least = 1e-3, .most = 1e9})
      .field("acceleration", &Character::acceleration,
             "How fast it gains or loses speed on the ground. Times the mass, how hard it pushes.",
             up_to(1e4, "m/s²"))
      .field("air_acceleration", &Character::air_acceleration, "How fast it steers in the air.",
             up_to(1e4, "m/s²"))
      .field("jump_speed", &Character::jump_speed, "How fast a jump leaves the ground.",
             up_to(1000, "m/s"))
      .field("step_height", &Character::step_height,
             "The tallest ledge that it walks up or down without a jump.", up_to(1000, "m"))
      .field("max_slope", &Character::max_slope, "The steepest ground that it stands on.",
             up_to(1.57, "rad"))
      .field("righting_speed", &Character::righting_speed,
             "The fastest that it turns upright when gravity changes direction.",
             up_to(1000, "rad/s"));
}

/// What one character is asked to do during a step. Without one, it stands still.
struct CharacterCommand {
  Entity character;
  physics::CharacterInput input;
};

/// Whether `entity` is a character that stands on something.
bool is_grounded(const entities::Store& store, Entity entity);

void add_characters(entities::Schema& schema);

}  // namespace apsis::space
