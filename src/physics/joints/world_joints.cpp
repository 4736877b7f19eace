// The world's joints: adding and removing them.

#include "physics/state/graph.h"
#include "physics/world.h"

namespace apsis::physics {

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
  if (!is_finite(definition.anchor)) {
    return failure("a joint's anchor must be finite");
  }
  State& state = *state_;
  const auto anchor_on = [&](BodyId body) {
    return Vec3(state.bodies[body.index].pose().to_local(definition.anchor));
  };
  const JointId id = state.joint_ids.create();
  link_joint(state, {.anchor_a = anchor_on(definition.a),
                     .collide = definition.collide ? 1U : 0U,
                     .anchor_b = anchor_on(definition.b),
                     .link = {.item = id.index,
                              .a = definition.a.index,
                              .b = definition.b.index,
                              .kind = static_cast<uint8_t>(definition.kind)}});
  return id;
}

void World::remove_joint(JointId joint) {
  state_->joint_ids.destroy(joint);
  unlink_joint(*state_, joint.index);
}

bool World::contains(JointId joint) const {
  return state_->joint_ids.contains(joint);
}

}  // namespace apsis::physics
