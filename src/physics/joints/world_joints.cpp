// The world's joints: adding, removing, reading and changing them.

#include "physics/joints/joint_setup.h"
#include "physics/state/graph.h"
#include "physics/world.h"

namespace apsis::physics {
namespace {

JointKind kind_of(const Joint& joint) {
  return static_cast<JointKind>(joint.link.kind);
}

auto stale_joint() {
  return failure("that joint is not in the world");
}

void note_strength(State& state, uint32_t joint, const Strength& strength) {
  state.joints[joint].strength = strength;
  if (strength.force < unlimited || strength.torque < unlimited) {
    state.joint_tables.breakable.add({joint});
  } else {
    state.joint_tables.breakable.remove(joint);
  }
}

}  // namespace

Result<JointId> World::add_joint(const JointDefinition& definition) {
  if (!contains(definition.a) || !contains(definition.b)) {
    return failure("a joint names a body that is not in the world");
  }
  if (definition.a == definition.b) {
    return failure("a joint cannot join a body to itself");
  }
  if (motion(definition.a) != Motion::dynamic && motion(definition.b) != Motion::dynamic) {
    return failure("a joint needs at least one dynamic body");
  }
  if (const Result<> checked = check(definition); !checked) {
    return failure(checked.error());
  }
  State& state = *state_;
  const auto [on_a, on_b] = frames_of(definition);
  Joint joint{.collide = definition.collide ? 1U : 0U,
              .body_a = definition.a.index,
              .body_b = definition.b.index,
              .frame_a = to_floats(state.bodies[definition.a.index].pose().to_local(on_a)),
              .frame_b = to_floats(state.bodies[definition.b.index].pose().to_local(on_b))};
  if (!(length(joint.frame_a.position) + length(joint.frame_b.position) < 1e9F)) {
    return failure("a joint's anchor is too far from its bodies");
  }
  const JointId id = state.joint_ids.create();
  joint.link = {.item = id.index,
                .a = joint.body_a,
                .b = joint.body_b,
                .kind = static_cast<uint8_t>(definition.kind)};
  for (uint32_t index = 0; index < freedom_count(definition.kind); ++index) {
    joint.freedoms[index] = state.joint_tables.freedoms.add(record_of(definition.freedoms[index]));
  }
  rebase(joint, {}, {});
  link_joint(state, joint);
  state.joint_tables.is_strained.resize(state.joints.size());
  note_strength(state, id.index, definition.strength);
  return id;
}

Result<> World::remove_joint(JointId joint) {
  if (!contains(joint)) {
    return stale_joint();
  }
  State& state = *state_;
  state.joint_ids.destroy(joint);
  const Joint& record = state.joints[joint.index];
  for (uint32_t index = 0; index < freedom_count(kind_of(record)); ++index) {
    state.joint_tables.freedoms.remove(record.freedoms[index]);
  }
  state.joint_tables.breakable.remove(joint.index);
  state.joint_tables.is_strained[joint.index] = 0;
  unlink_joint(state, joint.index);
  return {};
}

bool World::contains(JointId joint) const {
  return state_->joint_ids.contains(joint);
}

Freedom World::freedom(JointId joint, uint32_t index) const {
  APSIS_ASSERT(index < freedom_count(kind(joint)));
  return freedom_of(state_->joint_tables.freedoms[state_->joints[joint.index].freedoms[index]]);
}

Result<> World::set_freedom(JointId joint, uint32_t index, const Freedom& freedom) {
  if (!contains(joint)) {
    return stale_joint();
  }
  State& state = *state_;
  const Joint& record = state.joints[joint.index];
  return check(kind_of(record), index, freedom).map([&] {
    FreedomRecord& stored = state.joint_tables.freedoms[record.freedoms[index]];
    if (freedom_of(stored) != freedom) {
      stored = record_of(freedom);
      for (const uint32_t body : {record.link.a, record.link.b}) {
        wake_if_dynamic(state, body);
        state.rests[body] = {};
      }
    }
  });
}

Result<> World::set_strength(JointId joint, const Strength& strength) {
  if (!contains(joint)) {
    return stale_joint();
  }
  return check(strength).map([&] { note_strength(*state_, joint.index, strength); });
}

JointKind World::kind(JointId joint) const {
  APSIS_ASSERT(contains(joint));
  return kind_of(state_->joints[joint.index]);
}

std::array<Pose, 2> World::joint_frames(JointId joint) const {
  APSIS_ASSERT(contains(joint));
  const Joint& record = state_->joints[joint.index];
  return {state_->bodies[record.body_a].pose().to_outer(to_doubles(record.frame_a)),
          state_->bodies[record.body_b].pose().to_outer(to_doubles(record.frame_b))};
}

double World::joint_position(JointId joint, uint32_t index) const {
  APSIS_ASSERT(index < freedom_count(kind(joint)));
  const Joint& record = state_->joints[joint.index];
  const auto [a, b] = joint_frames(joint);
  return position_of(kind(joint), index, a.to_local(b), record.twist + 2 * pi * record.turns);
}

JointLoad World::joint_load(JointId joint) const {
  APSIS_ASSERT(contains(joint));
  return {state_->joints[joint.index].force, state_->joints[joint.index].torque};
}

std::span<const BrokenJoint> World::broken_joints() const {
  return state_->joint_tables.broken;
}

}  // namespace apsis::physics
