#include "world/world.h"

#include <algorithm>

#include "base/float_mode.h"
#include "entities/schema.h"
#include "space/events.h"
#include "space/forces/gravity.h"
#include "space/forces/push.h"
#include "space/joints/joint.h"
#include "space/motion.h"
#include "space/site.h"
#include "world/labels.h"
#include "world/layer_names.h"
#include "world/presentation.h"

namespace apsis::world {
namespace {

using space::Site;

struct Chance {
  void hash_into(Hasher& hasher) const { hasher.add(random); }

  Random random{0};
};

entities::Schema make_schema() {
  entities::Schema schema;
  schema.add_state<Chance>();
  schema.add_component<Labels>(entities::Role::core);
  space::add_motion(schema);
  space::add_joints(schema);
  space::add_gravity(schema);
  space::add_characters(schema);
  space::add_vehicles(schema);
  space::add_pushes(schema);
  space::add_events(schema);
  schema.add_starter(check_layer_names);
  add_presentation(schema);
  return schema;
}

}  // namespace

const entities::Schema& schema() {
  static const entities::Schema schema = make_schema();
  return schema;
}

void World::step(Jobs& jobs, const Inputs& inputs) {
  const DefaultFloatMode float_mode;
  store_.clear_events();
  for (const space::CharacterCommand& command : inputs.characters) {
    store_.post(command);
  }
  for (const space::VehicleCommand& command : inputs.vehicles) {
    store_.post(command);
  }
  store_.schema().run_stages(store_, jobs);
}

Random& World::random() {
  return store_.state<Chance>().random;
}

uint64_t World::steps() const {
  return store_.state<Site>().steps;
}

double World::step_seconds() const {
  return store_.state<space::Settings>().step_seconds();
}

double World::time() const {
  return store_.state<Site>().time();
}

uint64_t World::hash() const {
  Hasher hasher;
  store_.hash_into(hasher);
  return hasher.value();
}

std::span<const Entity> World::entities() const {
  return store_.column<Labels>().entities();
}

Entity World::find(std::string_view id) const {
  const std::span<const Labels> labels = store_.column<Labels>().values();
  const auto found = std::ranges::find(labels, id, &Labels::id);
  return found != labels.end() ? entities()[static_cast<size_t>(found - labels.begin())] : Entity{};
}

std::string_view World::id_of(Entity entity) const {
  return store_.find<Labels>(entity)->id;
}

space::Kinematics World::kinematics(Entity entity, Entity viewer) const {
  APSIS_ASSERT(store_.contains(entity) && (!viewer || store_.contains(viewer)));
  return store_.state<Site>().seen_from(viewer, entity);
}

bool World::is_asleep(Entity entity) const {
  const physics::BodyId body = body_of(entity);
  return body && physics().is_asleep(body);
}

bool World::is_grounded(Entity entity) const {
  return space::is_grounded(store_, entity);
}

space::Kinematics World::in_site(Entity entity) const {
  APSIS_ASSERT(store_.contains(entity));
  return store_.state<Site>().kinematics(entity);
}

space::Kinematics World::site_in_root() const {
  return store_.state<Site>().in_root.after(time());
}

DVec3 World::gravity_at(const DVec3& point) const {
  return space::gravity_at(store_, point);
}

const physics::World& World::physics() const {
  return store_.state<Site>().physics;
}

physics::BodyId World::body_of(Entity entity) const {
  APSIS_ASSERT(store_.contains(entity));
  return store_.state<Site>()[entity].body;
}

void World::for_each_moved(FunctionRef<void(Entity)> visit) const {
  const auto& site = store_.state<Site>();
  site.physics.for_each_moved([&](physics::BodyId body) {
    if (const Entity entity = site.entity_of(body); site[entity].drive == space::Drive::dynamic) {
      visit(entity);
    }
  });
  std::ranges::for_each(site.moving, visit);
}

}  // namespace apsis::world
