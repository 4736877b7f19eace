#include "space/joint.h"

#include "space/site.h"

namespace apsis::space {
namespace {

/// The body that holds an end. One with no shape is made for an entity that has none.
Result<physics::BodyId> body_holding(Site& site, Entity end, const DVec3& anchor) {
  if (const Entity carrier = site.dynamic_carrier(end)) {
    end = carrier;
  }
  if (distance(site.kinematics(end).pose.position, anchor) > physics::largest_extent) {
    return failure(
        "`anchor` is more than {:g} m from an entity that it joins; it is written in "
        "the coordinates of the joint's own entity",
        physics::largest_extent);
  }
  if (site[end].body) {
    return site[end].body;
  }
  return site.add_body(end, {.mass = 1}).map([&] { return site[end].body; });
}

Result<> join(Site& site, Entity entity, const Joint& joint) {
  const Entity carrier = site.dynamic_carrier(joint.a);
  if (joint.a == joint.b || (carrier && carrier == site.dynamic_carrier(joint.b))) {
    return failure("`a` and `b` are the same body");
  }
  if (!carrier && !site.dynamic_carrier(joint.b)) {
    return {};  // There is nothing that it could move.
  }
  const Pose pose = site.kinematics(entity).pose;
  const DVec3 anchor = pose.to_outer(joint.anchor);
  const Result<physics::BodyId> a = body_holding(site, joint.a, anchor);
  const Result<physics::BodyId> b = body_holding(site, joint.b, anchor);
  if (!a || !b) {
    return failure(a ? b.error() : a.error());
  }
  physics::JointDefinition definition{.a = *a, .b = *b, .anchor = anchor, .collide = joint.collide};
  std::visit([&](const auto& kind) { kind.configure(definition, pose); }, joint.constraint);
  return site.physics.add_joint(definition).map([](physics::JointId /*added*/) {});
}

void start_joints(entities::Store& store, entities::Problems& problems) {
  auto& site = store.state<Site>();
  store.column<Joint>().for_each([&](Entity entity, const Joint& joint) {
    if (!joint.a || !joint.b) {
      return;
    }
    if (const Result<> joined = join(site, entity, joint); !joined) {
      problems.push_back({entity, "joint", joined.error().message});
    }
  });
}

}  // namespace

void add_joints(entities::Schema& schema) {
  schema.add_component<Joint>();
  schema.add_starter(start_joints);
}

}  // namespace apsis::space
