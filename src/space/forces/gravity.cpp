#include "space/forces/gravity.h"

#include <algorithm>

#include "space/character.h"
#include "space/forces/drag.h"
#include "space/forces/gravity_field.h"

namespace apsis::space {
namespace {

using entities::Store;

/// What gravity needs to know of one physics body.
struct Subject {
  /// The dynamic body that it is or is part of, if any. Characters are left to their motors.
  Entity entity;
  physics::BodyId body;
  Drag drag;
};

/// All of it follows from the components.
struct GravityState {
  void hash_into(Hasher& /*hasher*/) const {}

  GravityField field;

  /// By body index.
  std::vector<Subject> subjects;
  bool has_drag = false;
};

Vec3 pull_on(const Site& site, const GravityField& field, const Subject& subject,
             const DVec3& point) {
  const DVec3 pull = field.for_step(subject.entity, point);
  return Vec3(subject.drag ? pull + subject.drag.pull(site, subject.body) : pull);
}

Vec3 pull_on(const Site& site, const GravityField& field, const Subject& subject) {
  const physics::BodyId body = subject.body;
  return pull_on(
      site, field, subject,
      field.sample_point(site.physics.center_of_mass(body), site.physics.velocity(body)));
}

void start_gravity(Store& store, entities::Problems& problems) {
  auto& site = store.state<Site>();
  auto& state = store.state<GravityState>();
  state.field = GravityField(store, problems);
  state.subjects.reserve(store.slot_count());
  for (const Placement& placement : site.placements) {
    const physics::BodyId body = placement.body;
    const Entity entity = body ? site.dynamic_carrier(site.entity_of(body)) : Entity{};
    if (entity && store.find<Character>(entity) == nullptr) {
      const Subject subject{entity, body, drag_on(store, entity)};
      state.subjects.resize(std::max<size_t>(state.subjects.size(), body.index + 1));
      state.subjects[body.index] = subject;
      state.has_drag |= bool{subject.drag};
      site.physics.set_gravity(body, pull_on(site, state.field, subject));
    }
  }
}

/// A volume that moves may come over a sleeping body.
void disturb_sleepers(Site& site, const GravityState& state) {
  for (const Subject& subject : state.subjects) {
    if (subject.entity && site.physics.is_asleep(subject.body)) {
      site.physics.set_gravity(subject.body, pull_on(site, state.field, subject));
    }
  }
}

void apply_gravity(Store& store, Jobs& jobs) {
  auto& site = store.state<Site>();
  const auto& state = store.state<GravityState>();
  if (state.field.has_changed()) {
    disturb_sleepers(site, state);
  } else if (!state.field.varies() && !state.has_drag) {
    return;
  }
  site.physics.sample_gravity(jobs, [&](physics::BodyId body, const DVec3& point,
                                        const Vec3& present) {
    const bool is_subject = body.index < state.subjects.size() && state.subjects[body.index].entity;
    return is_subject ? pull_on(site, state.field, state.subjects[body.index], point) : present;
  });
}

void follow_entities(Store& store, Jobs& /*jobs*/) {
  store.state<GravityState>().field.follow(store.state<Site>());
}

}  // namespace

DVec3 gravity_at(const Store& store, const DVec3& point) {
  return store.state<GravityState>().field.at(point);
}

Vec3 gravity_for(const Store& store, Entity entity) {
  const auto& site = store.state<Site>();
  return pull_on(site, store.state<GravityState>().field, {entity, site[entity].body});
}

void add_gravity(entities::Schema& schema) {
  schema.add_component<Gravity>();
  schema.add_state<GravityState>();
  schema.add_starter(start_gravity);
  schema.add_stage(entities::Phase::forces, apply_gravity);
  schema.add_stage(entities::Phase::reactions, follow_entities);
}

}  // namespace apsis::space
