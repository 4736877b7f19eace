#include "space/joints/joint_constraints.h"

namespace apsis::space {
namespace {

using physics::JointDefinition;
using physics::JointKind;

Rules amount(const char* unit) {
  return {.unit = unit, .least = 0, .most = 1e15};
}

Rules either_way(const char* unit) {
  return {.unit = unit, .least = -1e15, .most = 1e15};
}

Rules required(Rules rules) {
  rules.required = true;
  return rules;
}

template <typename T>
Type with_freedom(Record<T> record, const char* unit, const char* force_unit) {
  return record
      .field("limits", &Freedom::limits, "The least and the most; none if omitted.",
             either_way(unit))
      .field("friction", &Freedom::friction, "What it takes to move it.", amount(force_unit))
      .field("spring", &Freedom::spring, "Pulls it back to a position.")
      .field("motor", &Freedom::motor, "Drives it at a speed, or to a position.");
}

template <typename T>
Record<T> tether(std::string_view name, std::string_view doc) {
  return Record<T>(name, doc).field(
      "anchor_b", &Tether::anchor_b,
      "The end on `b`, in the joint entity's coordinates; the origin of `b` if omitted.",
      either_way("m"));
}

physics::Freedom between(const std::optional<Vec2>& limits) {
  return limits ? physics::Freedom{limits->x, limits->y} : physics::Freedom{};
}

physics::Freedom freedom_of(const Freedom& written) {
  physics::Freedom freedom = between(written.limits);
  freedom.friction = written.friction;
  freedom.spring = written.spring.value_or(Spring{});
  freedom.motor = written.motor.value_or(Motor{});
  return freedom;
}

/// Returns its length as it stands.
float stretch(JointDefinition& joint, const Tether& tether, const DVec3& origin_of_b) {
  joint.kind = JointKind::distance;
  joint.anchor_b = tether.anchor_b.value_or(origin_of_b);
  return static_cast<float>(distance(joint.anchor, *joint.anchor_b));
}

struct Configure {
  void operator()(const Ball& /*ball*/) const { joint.kind = JointKind::ball; }
  void operator()(const Fixed& /*fixed*/) const { joint.kind = JointKind::fixed; }

  void operator()(const Hinge& hinge) const {
    joint.kind = JointKind::hinge;
    joint.axis = hinge.axis;
    joint.freedoms[0] = freedom_of(hinge);
  }

  void operator()(const Slider& slider) const {
    joint.kind = JointKind::slider;
    joint.axis = slider.axis;
    joint.freedoms[0] = freedom_of(slider);
  }

  void operator()(const Distance& rod) const {
    const float length = stretch(joint, rod, origin_of_b);
    const bool is_rigid = freedom_of(rod) == physics::Freedom{};
    joint.freedoms[0] = is_rigid ? physics::Freedom::locked_at(length) : freedom_of(rod);
  }

  void operator()(const Rope& rope) const {
    joint.freedoms[0].most = rope.length.value_or(stretch(joint, rope, origin_of_b));
  }

  void operator()(const Coil& coil) const {
    const float length = stretch(joint, coil, origin_of_b);
    joint.freedoms[0].spring = {coil.stiffness, coil.damping, coil.length.value_or(length)};
  }

  void operator()(const ConeTwist& cone) const {
    joint.kind = JointKind::cone_twist;
    joint.axis = cone.axis;
    joint.axis_b = cone.axis_b;
    joint.freedoms[0] = between(cone.twist);
    joint.freedoms[1].most = cone.swing.value_or(physics::unlimited);
    for (size_t index = 0; index < 2; ++index) {
      joint.freedoms[index].friction = cone.friction;
      joint.freedoms[index].spring = {cone.stiffness, cone.damping};
    }
  }

  void operator()(const SixAxis& six) const {
    joint.kind = JointKind::six_axis;
    size_t index = 0;
    for (const auto& written : {six.x, six.y, six.z, six.turn_x, six.turn_y, six.turn_z}) {
      joint.freedoms[index++] = written ? freedom_of(*written) : physics::Freedom::locked_at(0);
    }
    joint.across = DVec3(0, 1, 0);
  }

  JointDefinition& joint;
  DVec3 origin_of_b;
};

}  // namespace

Type describe(Of<Spring> /*type*/) {
  return Record<Spring>("joint_spring", "For an angle, read radians for metres and N m for N.")
      .field("stiffness", &Spring::stiffness, "Its force for each metre from `rest`.",
             amount("N/m"))
      .field("damping", &Spring::damping, "Its force against each m/s.", amount("N s/m"))
      .field("rest", &Spring::rest, "Where it neither pulls nor pushes.", either_way("m"));
}

Type describe(Of<Motor> /*type*/) {
  return Record<Motor>("motor", "For an angle, read radians for metres and N m for N.")
      .field("speed", &Motor::speed, "The speed that it keeps; with a `target`, its fastest.",
             required(either_way("m/s")))
      .field("strength", &Motor::strength, "Its greatest force.", required(amount("N")))
      .field("target", &Motor::target, "Makes it a servo, which goes here and stays.",
             either_way("m"));
}

Type describe(Of<Freedom> /*type*/) {
  return with_freedom(Record<Freedom>("freedom", "One way in which a six-axis joint can move."),
                      "m or rad", "N or N m");
}

Type describe(Of<Ball> /*type*/) {
  return Record<Ball>("ball", "Holds one point together and lets the bodies turn freely.");
}

Type describe(Of<Fixed> /*type*/) {
  return Record<Fixed>("fixed", "Holds the bodies together as one.");
}

Type describe(Of<Hinge> /*type*/) {
  return with_freedom(
      Record<Hinge>("hinge", "Lets `b` turn about an axis. Its angle starts at 0.")
          .field("axis", &Hinge::axis, "In the joint entity's axes.", either_way("")),
      "rad", "N m");
}

Type describe(Of<Slider> /*type*/) {
  return with_freedom(
      Record<Slider>("slider", "Lets `b` slide along an axis. Its travel starts at 0.")
          .field("axis", &Slider::axis, "In the joint entity's axes.", either_way("")),
      "m", "N");
}

Type describe(Of<Distance> /*type*/) {
  return with_freedom(
      tether<Distance>("distance",
                       "A rod that keeps its length; with any field but `anchor_b`, a piston."),
      "m", "N");
}

Type describe(Of<Rope> /*type*/) {
  return tether<Rope>("rope", "Pulls when it is taut, and never pushes.")
      .field("length", &Rope::length, "It starts just taut if omitted.", amount("m"));
}

Type describe(Of<Coil> /*type*/) {
  return tether<Coil>("spring", "Pulls and pushes by Hooke's law.")
      .field("stiffness", &Coil::stiffness, "Its force for each metre of stretch.",
             required(amount("N/m")))
      .field("damping", &Coil::damping, "Its force against each m/s.", amount("N s/m"))
      .field("length", &Coil::length, "With no load. It starts so if omitted.", amount("m"));
}

Type describe(Of<ConeTwist> /*type*/) {
  return Record<ConeTwist>("cone_twist", "A ball joint with limits, like a shoulder.")
      .field("axis", &ConeTwist::axis, "The middle of the cone, in the joint entity's axes.",
             either_way(""))
      .field("axis_b", &ConeTwist::axis_b,
             "The direction in `b` that stays in the cone; `axis` if omitted.", either_way(""))
      .field("swing", &ConeTwist::swing, "From the middle of the cone to its edge.",
             {.unit = "rad", .least = 0, .most = 3})
      .field("twist", &ConeTwist::twist, "The least and the most turn about `axis_b`.",
             either_way("rad"))
      .field("friction", &ConeTwist::friction, "What it takes to turn it.", amount("N m"))
      .field("stiffness", &ConeTwist::stiffness, "Of a spring towards the middle.",
             amount("N m/rad"))
      .field("damping", &ConeTwist::damping, "Its torque against turning.", amount("N m s/rad"));
}

Type describe(Of<SixAxis> /*type*/) {
  return Record<SixAxis>("six_axis",
                         "Frees any of six motions, in the joint entity's axes. One that is "
                         "omitted is locked, and `{}` is wholly free.")
      .field("x", &SixAxis::x, "Travel along x.")
      .field("y", &SixAxis::y, "Travel along y.")
      .field("z", &SixAxis::z, "Travel along z.")
      .field("turn_x", &SixAxis::turn_x, "Twist about x, which may be many turns.")
      .field("turn_y", &SixAxis::turn_y, "Swing about y, of less than half a turn.")
      .field("turn_z", &SixAxis::turn_z, "Swing about z, of less than half a turn.");
}

JointDefinition define_joint(const Constraint& constraint, const DVec3& anchor,
                             const DVec3& origin_of_b) {
  JointDefinition joint{.anchor = anchor};
  std::visit(Configure{joint, origin_of_b}, constraint);
  return joint;
}

}  // namespace apsis::space
