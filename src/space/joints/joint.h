#pragma once

#include <optional>

#include "entities/schema.h"
#include "space/joints/joint_constraints.h"

namespace apsis::space {

struct Joint {
  Entity a;
  Entity b;
  DVec3 anchor{0};
  Constraint constraint;
  bool collide = false;
  std::optional<float> break_force;
  std::optional<float> break_torque;
};

Type describe(Of<Joint> type);

/// How a joint stands. It has the positions that its kind has, unless it is broken.
struct JointState {
  bool broken = false;

  /// As in `physics::JointLoad`. Once it is broken, what broke it.
  DVec3 force{0};
  DVec3 torque{0};

  std::optional<double> angle;
  std::optional<double> travel;
  std::optional<double> length;
  std::optional<double> swing;
  std::optional<double> twist;

  /// Of a six-axis joint.
  std::optional<DVec3> travels;
  std::optional<DVec3> turns;
};

Type describe(Of<JointState> type);

/// An event: the `joint` of this entity broke during the step.
struct JointBroke {
  Entity entity;
};

/// `entity` must have a `joint`. Vectors are in the site's axes, turned by `rotation`.
JointState joint_state(const entities::Store& store, Entity entity,
                       const DQuat& rotation = DQuat(no_rotation));

/// The joint of `entity` in the site's physics world. None if it has broken or can move nothing.
physics::JointId joint_of(const entities::Store& store, Entity entity);

void add_joints(entities::Schema& schema);

}  // namespace apsis::space
