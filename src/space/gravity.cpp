#include "space/gravity.h"

#include <algorithm>

#include "space/body.h"
#include "space/character.h"
#include "space/gravity_field.h"
#include "space/place.h"

namespace apsis::space {
namespace {

using entities::Store;

/// What gravity needs to know of one physics body.
struct Subject {
  /// None unless the body is dynamic. Characters are left to their motors.
  Entity entity;
  physics::BodyId body;

  /// Its linear damping, if the frame that it comes to rest in moves in the site; otherwise 0.
  float drag = 0;

  /// That frame; none for the root.
  Entity rest_frame;
};

/// All of it follows from the components.
struct GravityState {
  void hash_into(Hasher& /*hasher*/) const {}

  GravityField field;

  /// By body index.
  std::vector<Subject> subjects;
  bool has_drag = false;
};

Subject subject_for(const Store& store, const Site& site, Entity entity, const Body& body) {
  Entity top = entity;
  while (site[top].above && store.find<Place>(top)->parent) {
    top = site[top].above;
  }
  const Entity frame = site[top].above;
  const bool is_still = frame ? site[frame].is_at_rest() : site.in_root.velocity == DVec3(0);
  return {entity, site[entity].body, is_still ? 0 : body.linear_damping, frame};
}

Vec3 pull_on(const Site& site, const GravityField& field, const Subject& subject,
             const DVec3& point) {
  DVec3 pull = field.for_step(subject.entity, point);
  if (subject.drag > 0) {
    // The physics world damps towards its own rest, so a pull makes up the difference.
    const Kinematics rest =
        subject.rest_frame ? site.kinematics(subject.rest_frame) : site.in_root.to_local({});
    pull += rest.velocity_at(point) * static_cast<double>(subject.drag);
  }
  return Vec3(pull);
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
  store.column<Body>().for_each([&](Entity entity, const Body& body) {
    const physics::BodyId id = site[entity].body;
    if (id && site[entity].drive == Drive::dynamic && store.find<Character>(entity) == nullptr) {
      state.subjects.resize(std::max<size_t>(state.subjects.size(), id.index + 1));
      state.subjects[id.index] = subject_for(store, site, entity, body);
      state.has_drag |= state.subjects[id.index].drag > 0;
      site.physics.set_gravity(id, pull_on(site, state.field, state.subjects[id.index]));
    }
  });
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
