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
  return {entity, is_still ? 0 : body.linear_damping, frame};
}

/// The physics world damps towards its own rest. This is the pull that makes up the difference.
DVec3 drag_on(const Site& site, const Subject& subject, const DVec3& center) {
  const Kinematics rest =
      subject.rest_frame ? site.kinematics(subject.rest_frame) : site.in_root.to_local({});
  return rest.velocity_at(center) * static_cast<double>(subject.drag);
}

void give_gravity(Site& site, const GravityState& state, physics::BodyId body) {
  if (body.index >= state.subjects.size() || !state.subjects[body.index].entity) {
    return;
  }
  const Subject& subject = state.subjects[body.index];
  const DVec3 center = site.physics.center_of_mass(body);
  const DVec3 pull = state.field.for_step(subject.entity, center, site.physics.velocity(body));
  site.physics.set_gravity(body,
                           Vec3(subject.drag > 0 ? pull + drag_on(site, subject, center) : pull));
}

void give_gravity_to_all(Site& site, const GravityState& state) {
  for (const Subject& subject : state.subjects) {
    if (subject.entity) {
      give_gravity(site, state, site[subject.entity].body);
    }
  }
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
    }
  });
  give_gravity_to_all(site, state);
}

void apply_gravity(Store& store, Jobs& /*jobs*/) {
  auto& site = store.state<Site>();
  const auto& state = store.state<GravityState>();
  if (state.field.has_changed()) {
    // A volume that moves may come over a sleeping body.
    give_gravity_to_all(site, state);
  } else if (state.field.varies() || state.has_drag) {
    site.physics.for_each_awake([&](physics::BodyId body) { give_gravity(site, state, body); });
  }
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
  const physics::BodyId body = site[entity].body;
  return Vec3(store.state<GravityState>().field.for_step(entity, site.physics.center_of_mass(body),
                                                         site.physics.velocity(body)));
}

void add_gravity(entities::Schema& schema) {
  schema.add_component<Gravity>();
  schema.add_state<GravityState>();
  schema.add_starter(start_gravity);
  schema.add_stage(entities::Phase::forces, apply_gravity);
  schema.add_stage(entities::Phase::reactions, follow_entities);
}

}  // namespace apsis::space
