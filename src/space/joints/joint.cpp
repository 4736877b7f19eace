#include "space/joints/joint.h"

#include "space/site.h"

namespace apsis::space {
namespace {

using entities::Store;

struct Joints {
  struct Made {
    physics::JointId id;

    /// 1 or 0.
    uint32_t is_broken = 0;
    physics::JointLoad last_load;
  };

  void hash_into(Hasher& hasher) const { hasher.add_array(made); }

  /// One for each row of the `Joint` column.
  std::vector<Made> made;

  /// By the index of a joint's handle. It follows from `made`.
  std::vector<uint32_t> rows;
};

/// The body that holds an end. One with no shape is made for an entity that has none.
Result<physics::BodyId> body_holding(Site& site, Entity end, const DVec3& anchor) {
  if (const Entity carrier = site.dynamic_carrier(end); carrier && !site[end].body) {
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

/// In the site, without its bodies.
physics::JointDefinition define(const Site& site, Entity entity, const Joint& joint) {
  const Pose pose = site.kinematics(entity).pose;
  physics::JointDefinition definition = define_joint(
      joint.constraint, joint.anchor, pose.to_local(site.kinematics(joint.b).pose.position));
  definition.anchor_b = pose.to_outer(definition.anchor_b.value_or(definition.anchor));
  definition.anchor = pose.to_outer(definition.anchor);
  definition.axis = pose.rotation * definition.axis;
  for (std::optional<DVec3>* const direction : {&definition.axis_b, &definition.across}) {
    if (*direction) {
      *direction = pose.rotation * **direction;
    }
  }
  definition.strength = {joint.break_force.value_or(physics::unlimited),
                         joint.break_torque.value_or(physics::unlimited)};
  definition.collide = joint.collide;
  return definition;
}

Result<physics::JointId> join(Site& site, Entity entity, const Joint& joint) {
  const Entity carrier = site.dynamic_carrier(joint.a);
  if (joint.a == joint.b || (carrier && carrier == site.dynamic_carrier(joint.b))) {
    return failure("`a` and `b` are the same body");
  }
  if (!carrier && !site.dynamic_carrier(joint.b)) {
    return physics::JointId{};  // There is nothing that it could move.
  }
  physics::JointDefinition definition = define(site, entity, joint);
  const Result<physics::BodyId> a = body_holding(site, joint.a, definition.anchor);
  const Result<physics::BodyId> b =
      body_holding(site, joint.b, definition.anchor_b.value_or(definition.anchor));
  if (!a || !b) {
    return failure(a ? b.error() : a.error());
  }
  definition.a = *a;
  definition.b = *b;
  return site.physics.add_joint(definition);
}

void start_joints(Store& store, entities::Problems& problems) {
  auto& site = store.state<Site>();
  auto& joints = store.state<Joints>();
  store.column<Joint>().for_each([&](Entity entity, const Joint& joint) {
    joints.made.emplace_back();
    if (!joint.a || !joint.b) {
      return;
    }
    if (const Result<physics::JointId> id = join(site, entity, joint); !id) {
      problems.push_back({entity, "joint", id.error().message});
    } else if (*id) {
      joints.made.back().id = *id;
      joints.rows.resize(std::max<size_t>(joints.rows.size(), id->index + 1));
      joints.rows[id->index] = static_cast<uint32_t>(joints.made.size() - 1);
    }
  });
}

void note_broken_joints(Store& store, Jobs& /*jobs*/) {
  auto& joints = store.state<Joints>();
  for (const physics::BrokenJoint& broken : store.state<Site>().physics.broken_joints()) {
    const uint32_t row = joints.rows[broken.joint.index];
    joints.made[row] = {.is_broken = 1, .last_load = broken.load};
    store.post(JointBroke{store.column<Joint>().entities()[row]});
  }
}

void read_positions(JointState& state, const physics::World& world, physics::JointId joint) {
  const auto at = [&](uint32_t index) { return world.joint_position(joint, index); };
  switch (world.kind(joint)) {
    case physics::JointKind::hinge:
      state.angle = at(0);
      break;
    case physics::JointKind::slider:
      state.travel = at(0);
      break;
    case physics::JointKind::distance:
      state.length = at(0);
      break;
    case physics::JointKind::cone_twist:
      state.twist = at(0);
      state.swing = at(1);
      break;
    case physics::JointKind::six_axis:
      state.travels = DVec3(at(0), at(1), at(2));
      state.turns = DVec3(at(3), at(4), at(5));
      break;
    default:
      break;
  }
}

}  // namespace

Type describe(Of<Joint> /*type*/) {
  return Record<Joint>("joint", "Joins two entities as they stand at the start.")
      .field("a", &Joint::a, "Any entity. One that is not dynamic holds its end firmly.",
             {.required = true})
      .field("b", &Joint::b, "The other.", {.required = true})
      .field("anchor", &Joint::anchor, "Where they are joined, in this entity's coordinates.",
             {.unit = "m", .least = -1e15, .most = 1e15})
      .field("constraint", &Joint::constraint, "What it holds.")
      .field("collide", &Joint::collide, "Whether the two still collide with each other.")
      .field("break_force", &Joint::break_force, "It breaks under more than this, over a step.",
             {.unit = "N", .least = 0, .most = 1e30})
      .field("break_torque", &Joint::break_torque, "Likewise, about the anchor.",
             {.unit = "N m", .least = 0, .most = 1e30});
}

Type describe(Of<JointState> /*type*/) {
  return Record<JointState>("joint_state", "How a joint stands.")
      .field("broken", &JointState::broken, "Whether it has broken.")
      .field("force", &JointState::force, "On `b`, in the last step.", {.unit = "N"})
      .field("torque", &JointState::torque, "On `b`, about the anchor.", {.unit = "N m"})
      .field("angle", &JointState::angle, "Of a hinge.", {.unit = "rad"})
      .field("travel", &JointState::travel, "Of a slider.", {.unit = "m"})
      .field("length", &JointState::length, "Between the anchors.", {.unit = "m"})
      .field("swing", &JointState::swing, "From the middle of a cone.", {.unit = "rad"})
      .field("twist", &JointState::twist, "Within a cone.", {.unit = "rad"})
      .field("travels", &JointState::travels, "Along each of three axes.", {.unit = "m"})
      .field("turns", &JointState::turns, "About each of three axes.", {.unit = "rad"});
}

JointState joint_state(const Store& store, Entity entity, const DQuat& rotation) {
  const Joints::Made& made = store.state<Joints>().made[store.column<Joint>().row_of(entity)];
  const physics::World& world = store.state<Site>().physics;
  const physics::JointLoad load = made.id ? world.joint_load(made.id) : made.last_load;
  JointState state{.broken = made.is_broken != 0,
                   .force = rotation * DVec3(load.force),
                   .torque = rotation * DVec3(load.torque)};
  if (made.id) {
    read_positions(state, world, made.id);
  }
  return state;
}

physics::JointId joint_of(const Store& store, Entity entity) {
  return store.state<Joints>().made[store.column<Joint>().row_of(entity)].id;
}

void add_joints(entities::Schema& schema) {
  schema.add_component<Joint>();
  schema.add_state<Joints>();
  schema.add_event<JointBroke>();
  schema.add_starter(start_joints);
  schema.add_stage(entities::Phase::reactions, note_broken_joints);
}

}  // namespace apsis::space
