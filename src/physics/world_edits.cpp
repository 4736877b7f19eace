// Adding, removing and remaking the world's bodies.

#include "physics/state/body_setup.h"
#include "physics/state/graph.h"
#include "physics/state/locks.h"
#include "physics/step/boxes.h"
#include "physics/world.h"

namespace apsis::physics {
namespace {

void set_up(State& state, uint32_t body, const BodyDefinition& definition) {
  state.reset_body(body);
  state.bodies[body] = body_of(definition);
  state.traits[body] = traits_of(definition);
  state.shapes[body] = definition.shape;
  if (definition.motion == Motion::dynamic) {
    set_locks(state, state.bodies[body], definition.locks);
  }
  if (definition.shape) {
    add_box(state, body, definition.filter);
  }
}

/// Leaves its joints as they are.
void take_down(State& state, uint32_t body) {
  disturb_neighbours(state, body);
  state.body_pairs.for_each(body,
                            [&](uint32_t pair, uint32_t /*other*/) { remove_pair(state, pair); });
  if (state.shapes[body]) {
    state.broadphase.remove(body);
  }
  set_locks(state, state.bodies[body], {});
  state.awake.remove(body);
  ++state.graph_version;
}

}  // namespace

Result<BodyId> World::add_body(const BodyDefinition& definition) {
  return check(definition).map([&] {
    const BodyId body = state_->body_ids.create();
    set_up(*state_, body.index, definition);
    if (definition.motion != Motion::fixed) {
      wake(*state_, body.index);
    }
    return body;
  });
}

Result<> World::remove_body(BodyId body) {
  return check_change(body).map([&] {
    State& state = *state_;
    state.body_joints.for_each(body.index, [&](uint32_t joint, uint32_t /*other*/) {
      remove_joint(state.joint_ids.at(joint));
    });
    take_down(state, body.index);
    state.reset_body(body.index);
    state.body_ids.destroy(body);
  });
}

Result<> World::set_pose(BodyId body, const Pose& pose) {
  return check_change(body, is_valid(pose), "a pose").map([&] {
    State& state = *state_;
    const Pose principal = principal_pose(shape(body), pose);
    state.bodies[body.index].center = principal.position;
    state.bodies[body.index].rotation = Quat(principal.rotation);
    state.rests[body.index] = {};
    state.paces[body.index].leeway = 0;
    disturb_neighbours(state, body.index);
    update_box(state, body.index);
  });
}

}  // namespace apsis::physics
