#pragma once

#include <variant>

#include "entities/schema.h"
#include "physics/joints/joint.h"

// To add a constraint, describe it, give it `configure` and list it in `Constraint`.

namespace apsis::space {

struct Ball {
  /// `pose` is that of the joint's entity in the physics world.
  static void configure(physics::JointDefinition& definition, const Pose& /*pose*/) {
    definition.kind = physics::JointKind::ball;
  }
};

inline Type describe(Of<Ball> /*type*/) {
  return Record<Ball>("ball", "Holds one point together and lets the bodies turn freely.");
}

using Constraint = std::variant<Ball>;

struct Joint {
  Entity a;
  Entity b;
  DVec3 anchor{0};
  Constraint constraint;
  bool collide = false;
};

inline Type describe(Of<Joint> /*type*/) {
  return Record<Joint>("joint", "Joins two entities as they stand at the start.")
      .field("a", &Joint::a, "Any entity. One that is not dynamic holds its end firmly.",
             {.required = true})
      .field("b", &Joint::b, "The other.", {.required = true})
      .field("anchor", &Joint::anchor, "Where they are joined, in this entity's coordinates.",
             {.unit = "m", .least = -1e15, .most = 1e15})
      .field("constraint", &Joint::constraint, "What it holds.")
      .field("collide", &Joint::collide, "Whether the two still collide with each other.");
}

void add_joints(entities::Schema& schema);

}  // namespace apsis::space
