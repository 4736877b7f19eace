#include "space/character.h"

#include "entities/schema.h"
#include "space/forces/gravity.h"
#include "space/site.h"

namespace apsis::space {
namespace {

using entities::Store;

struct Motors {
  void hash_into(Hasher& hasher) const {
    for (const physics::CharacterState& state : states) {
      // Naming every field stops this from compiling when one is added.
      const auto& [ground, foothold, has_foothold, ground_velocity, climb_speed, righting_rate] =
          state;
      hasher.add(ground, foothold, has_foothold, ground_velocity, climb_speed, righting_rate);
    }
  }

  /// One for each row of the `Character` column.
  std::vector<physics::CharacterState> states;
};

/// No row if `entity` is not a character.
uint32_t row_of(const Store& store, Entity entity) {
  return store.column<Character>().row_of(entity);
}

void start_motors(Store& store, entities::Problems& /*problems*/) {
  store.state<Motors>().states.resize(store.column<Character>().values().size());
}

void drive_characters(Store& store, Jobs& /*jobs*/) {
  const auto& characters = store.column<Character>();
  std::vector<physics::CharacterInput> inputs(characters.values().size());
  for (const auto& [entity, input] : store.events<CharacterCommand>()) {
    APSIS_ASSERT(row_of(store, entity) != no_index && is_finite(Vec3(input.move, input.turn)));
    inputs[row_of(store, entity)] = input;
  }
  auto& site = store.state<Site>();
  for (size_t row = 0; row < inputs.size(); ++row) {
    const Entity entity = characters.entities()[row];
    physics::drive_character(site.physics, site[entity].body, characters.values()[row], inputs[row],
                             gravity_for(store, entity), 1 / site.step_rate,
                             store.state<Motors>().states[row]);
  }
}

}  // namespace

bool is_grounded(const Store& store, Entity entity) {
  const uint32_t row = row_of(store, entity);
  return row != no_index && store.state<Motors>().states[row].ground;
}

void add_characters(entities::Schema& schema) {
  schema.add_component<Character>();
  schema.add_state<Motors>();
  schema.add_event<CharacterCommand>();
  schema.add_starter(start_motors);
  schema.add_stage(entities::Phase::forces, drive_characters);
}

}  // namespace apsis::space
