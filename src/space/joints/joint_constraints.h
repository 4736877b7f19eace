#pragma once

#include <optional>
#include <variant>

#include "base/description_builder.h"
#include "physics/joints/joint.h"

// To add a constraint, describe it, give it `configure` and list it in `Constraint`.

namespace apsis::space {

struct Spring : physics::Spring {};
struct Motor : physics::Motor {};

struct Freedom {
  std::optional<Vec2> limits;
  float friction = 0;
  std::optional<Spring> spring;
  std::optional<Motor> motor;
};

struct Ball {};
struct Fixed {};

struct Hinge : Freedom {
  DVec3 axis{0, 1, 0};
};

struct Slider : Freedom {
  DVec3 axis{0, 1, 0};
};

/// What joins two points that are apart.
struct Tether {
  std::optional<DVec3> anchor_b;
};

struct Distance : Tether, Freedom {};

struct Rope : Tether {
  std::optional<float> length;
};

struct Coil : Tether {
  float stiffness = 0;
  float damping = 0;
  std::optional<float> length;
};

struct ConeTwist {
  DVec3 axis{0, 1, 0};
  std::optional<DVec3> axis_b;
  std::optional<float> swing;
  std::optional<Vec2> twist;
  float friction = 0;
  float stiffness = 0;
  float damping = 0;
};

struct SixAxis {
  std::optional<Freedom> x;
  std::optional<Freedom> y;
  std::optional<Freedom> z;
  std::optional<Freedom> turn_x;
  std::optional<Freedom> turn_y;
  std::optional<Freedom> turn_z;
};

using Constraint =
    std::variant<Ball, Fixed, Hinge, Slider, Distance, Rope, Coil, ConeTwist, SixAxis>;

Type describe(Of<Spring> type);
Type describe(Of<Motor> type);
Type describe(Of<Freedom> type);
Type describe(Of<Ball> type);
Type describe(Of<Fixed> type);
Type describe(Of<Hinge> type);
Type describe(Of<Slider> type);
Type describe(Of<Distance> type);
Type describe(Of<Rope> type);
Type describe(Of<Coil> type);
Type describe(Of<ConeTwist> type);
Type describe(Of<SixAxis> type);

/// In the coordinates of the joint's entity, whose `anchor` and `b`'s origin are given in them too.
physics::JointDefinition define_joint(const Constraint& constraint, const DVec3& anchor,
                                      const DVec3& origin_of_b);

}  // namespace apsis::space
