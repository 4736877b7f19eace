// Adding, removing and remaking the world's bodies.

#include "physics/state/body_setup.h"
#include "physics/state/graph.h"
#include "physics/state/locks.h"
#include "physics/step/boxes.h"
#include "physics/welds/forming.h"
#include "physics/welds/riding.h"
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
  return check_change(body, is_valid(pose), "a pose").and_then([&]() -> Result<> {
    State& state = *state_;
    form_assemblies(state);
    if (state.traits[body.index].is_anchored) {
      return failure("the body is welded to one that is not dynamic; move that one");
    }
    const uint32_t carrier = state.carriers[body.index];
    Body& record = state.bodies[carrier];
    Pose principal = principal_pose(shape(body), pose);
    if (carrier != body.index) {
      principal = principal.to_outer(state.bodies[body.index].pose().to_local(record.pose()));
    }
    record.center = principal.position;
    record.rotation = Quat(principal.rotation);
    state.rests[carrier] = {};
    state.leeways[carrier] = 0;
    disturb_neighbours(state, carrier);
    update_box(state, carrier);
    state.for_each_assembly_led_by(carrier, [&](const Assembly& assembly) {
      bring_members(state, assembly);
      for (const Assembly::Member& member : assembly.members) {
        disturb_neighbours(state, member.body);
      }
    });
    return {};
  });
}

Result<> World::set_mass(BodyId body, float mass) {
  return check_change(body).and_then([&] { return check_mass(mass); }).map([&] {
    if (motion(body) != Motion::dynamic) {
      return;
    }
    State& state = *state_;
    loosen(state, body.index);
    wake(state, body.index);
    state.traits[body.index].mass = mass;
    set_inertia(state.bodies[body.index], shape(body), mass, state.traits[body.index].keeps_spin);
  });
}

Result<> World::set_shape(BodyId body, const Shape& shape) {
  return check_change(body).and_then([&] {
    BodyDefinition next = definition(body);
    if (shape && next.shape) {
      next.mass *= shape.volume() / next.shape.volume();
    }
    const Vec3 shift =
        Quat(next.pose.rotation) * (shape.center_of_mass() - next.shape.center_of_mass());
    next.velocity += cross(next.angular_velocity, shift);
    next.shape = shape;
    return redefine(body, next);
  });
}

Result<> World::redefine(BodyId body, const BodyDefinition& definition) {
  return check_change(body).and_then([&] { return check(definition); }).map([&] {
    State& state = *state_;
    const uint32_t index = body.index;
    const Pose old_in_new =
        principal_pose(definition.shape, {}).to_local(principal_pose(shape(body), {}));
    loosen(state, index);
    take_down(state, index);
    detach_links(state, index);
    set_up(state, index, definition);
    state.body_joints.for_each(index, [&](uint32_t joint, uint32_t other) {
      Joint& record = state.joints[joint];
      LocalPose& frame = record.body_a == index ? record.frame_a : record.frame_b;
      frame = to_floats(old_in_new.to_outer(to_doubles(frame)));
      if (state.is_weld(joint)) {
        state.loose_bodies.push_back(other);
      }
    });
    loosen(state, index);
    attach_links(state, index);
    if (definition.motion != Motion::fixed) {
      wake(state, index);
    }
  });
}

}  // namespace apsis::physics
