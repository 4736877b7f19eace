// Where a joint's two bodies are during a step, and how far each of its freedoms has moved.
#if defined(APSIS_PHYSICS_SOLVER_JOINT_GAUGES_WIDE_H) == defined(HWY_TARGET_TOGGLE)
#ifdef APSIS_PHYSICS_SOLVER_JOINT_GAUGES_WIDE_H
#undef APSIS_PHYSICS_SOLVER_JOINT_GAUGES_WIDE_H
#else
#define APSIS_PHYSICS_SOLVER_JOINT_GAUGES_WIDE_H
#endif

#include "physics/solver/joint_whirl_wide.h"

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {

HWY_INLINE Records<Joint> joints_of(const Part& part) {
  return {part.solving.state.joints.data(), &part.block.items[part.lane]};
}

/// One of a joint's bodies as the step began.
struct Side {
  /// Returns its rotation.
  HWY_INLINE WideVec4 load(const Mover& mover, const WideVec3& anchor) {
    mobility = mover.mobility;
    velocity = mover.velocity;
    lever = to_outer(mover.axes, anchor);
    return mover.rotation;
  }

  Mobility mobility;
  Twist velocity;

  /// From its centre to the joint, in the world's axes.
  WideVec3 lever;
};

/// Both of them.
struct Sides {
  /// Returns their rotations.
  HWY_INLINE std::array<WideVec4, 2> load(const Part& part) {
    const Records<Joint> joints = joints_of(part);
    std::array<std::array<float, lane_count>, 3> offsets;
    for (size_t lane = 0; lane < lane_count; ++lane) {
      const Vec3 between(part.bodies_b()[lane].center - part.bodies_a()[lane].center);
      for (int axis = 0; axis < 3; ++axis) {
        offsets[axis][lane] = between[axis];
      }
    }
    offset = {hn::LoadU(Tag(), offsets[0].data()), hn::LoadU(Tag(), offsets[1].data()),
              hn::LoadU(Tag(), offsets[2].data())};
    return {a.load(Mover(part.bodies_a()), joints.gather(offsetof(Joint, anchor_a)).xyz),
            b.load(Mover(part.bodies_b()), joints.gather(offsetof(Joint, anchor_b)).xyz)};
  }

  Side a;
  Side b;

  /// From A's centre to B's.
  WideVec3 offset;
};

/// One of a joint's bodies part of the way through the step.
struct Placement {
  HWY_INLINE Placement(const Solving& solving, const uint32_t* slots, const Side& side,
                       const Twist& scaled, uint32_t substeps_done) {
    swerve = wide(Vec3(0));
    turn = {wide(Vec3(0)), wide(1)};
    if (substeps_done > 0) {
      const Wide substep = wide(solving.tuning.substep);
      const Wide seconds = wide(solving.tuning.substep * static_cast<float>(substeps_done));
      const Twist moved = side.mobility.unscale(gather(solving.travels, slots));
      swerve = moved.linear * substep;
      turn =
          turn_so_far(solving, slots, whirls(solving, side.velocity.angular, side.mobility.linear),
                      side.velocity.angular * seconds + moved.angular * substep);
    }
    lever = rotate(turn, side.lever);
    const Twist change = side.mobility.unscale(scaled);
    spin = side.velocity.angular + change.angular;
    const WideVec3 circling = cross(spin, lever);
    gain = change.linear + circling;
    curve = cross(spin, circling);
  }

  /// How far its centre has strayed from a straight line, and how it has turned.
  WideVec3 swerve;
  WideVec4 turn;

  WideVec3 lever;
  WideVec3 spin;

  /// The velocity of the joint's point, less that of the centre as the step began.
  WideVec3 gain;

  /// The centripetal acceleration of the joint's point.
  WideVec3 curve;
};

/// Both of them.
struct Stance {
  HWY_INLINE Stance(const Part& part, const Sides& sides, const Twists& velocities,
                    uint32_t substeps_done)
      : a(part.solving, &part.block.slots_a[part.lane], sides.a, velocities.a, substeps_done),
        b(part.solving, &part.block.slots_b[part.lane], sides.b, velocities.b, substeps_done),
        drift(sides.b.velocity.linear - sides.a.velocity.linear) {
    const Wide seconds = wide(part.solving.tuning.substep * static_cast<float>(substeps_done));
    gap = (sides.offset + (b.lever - a.lever)) + (drift * seconds + (b.swerve - a.swerve));
  }

  HWY_INLINE WideVec3 gap_velocity() const { return drift + (b.gain - a.gain); }

  Placement a;
  Placement b;

  /// The velocity of B's centre relative to A's as the step began.
  WideVec3 drift;

  /// From A's anchor to B's.
  WideVec3 gap;
};

/// A measure of travel or of angle between the bodies.
struct Gauge {
  /// Its rate is the relative velocity or spin along this.
  WideVec3 axis;
  Wide position;

  /// How it accelerates while the bodies keep their velocities.
  Wide bend;

  /// What the joint's last impulse comes to along it.
  Wide impulse;
};

using Gauges = std::array<Gauge, 3>;

/// Travel along the world's axes.
HWY_INLINE Gauges gauge_point(const Stance& stance, const WideVec3& impulse) {
  const WideVec3 bend = stance.b.curve - stance.a.curve;
  return {{{wide(Vec3(1, 0, 0)), stance.gap.x, bend.x, impulse.x},
           {wide(Vec3(0, 1, 0)), stance.gap.y, bend.y, impulse.y},
           {wide(Vec3(0, 0, 1)), stance.gap.z, bend.z, impulse.z}}};
}

/// Travel along axes that turn with A.
HWY_INLINE Gauges gauge_travel(const Stance& stance, const WideAxes& axes,
                               const WideVec3& impulse) {
  const WideVec3& spin = stance.a.spin;
  const WideVec3 bend = stance.b.curve - stance.a.curve +
                        cross(spin, cross(spin, stance.gap) - stance.gap_velocity() * wide(2));
  const auto along = [&](const WideVec3& axis) HWY_ATTR {
    return Gauge{axis, dot(stance.gap, axis), dot(bend, axis), dot(impulse, axis)};
  };
  return {along(axes.x), along(axes.y), along(axes.z)};
}

HWY_INLINE Gauge gauge_distance(const Stance& stance, const WideVec3& impulse) {
  const Wide distance = length(stance.gap);
  const WideVec3 axis =
      select(distance > wide(1e-9F), stance.gap * inverse_or_zero(distance), wide(Vec3(1, 0, 0)));
  const WideVec3 sideways = cross(stance.gap_velocity(), axis);
  const Wide bend = dot(stance.b.curve - stance.a.curve, axis) +
                    dot(sideways, sideways) / greater(distance, wide(0.01F));
  return {axis, distance, bend, dot(impulse, axis)};
}

/// The angle of the point (x, y), from -pi to pi. The polynomial is that of Cephes' `atanf`.
HWY_INLINE Wide arc_tangent(Wide y, Wide x) {
  const Wide low = lesser(hn::Abs(x), hn::Abs(y));
  const Wide high = greater(greater(hn::Abs(x), hn::Abs(y)), wide(1e-30F));
  const Mask is_wide = low > high * wide(0.41421356F);
  const Wide ratio =
      hn::IfThenElse(is_wide, low - high, low) / hn::IfThenElse(is_wide, low + high, high);
  const Wide z = ratio * ratio;
  const Wide series =
      ((wide(8.05374449538e-2F) * z - wide(1.38776856032e-1F)) * z + wide(1.99777106478e-1F)) * z -
      wide(3.33329491539e-1F);
  constexpr auto half_turn = static_cast<float>(pi);
  Wide angle = series * z * ratio + ratio + hn::IfThenElseZero(is_wide, wide(half_turn / 4));
  angle = hn::IfThenElse(hn::Abs(y) > hn::Abs(x), wide(half_turn / 2) - angle, angle);
  angle = hn::IfThenElse(x < wide(0), wide(half_turn) - angle, angle);
  return hn::IfThenElse(y < wide(0), hn::Neg(angle), angle);
}

/// An angle that counts whole turns apart, so that a wheel loses no precision.
struct Winding {
  /// Moves on to `next`, which is about `change` further on, give or take whole turns.
  HWY_INLINE Wide advance(Wide next, Wide change) {
    constexpr auto turn = static_cast<float>(2 * pi);
    turns += hn::Floor((angle + change - next) * wide(1 / turn) + wide(0.5F));
    angle = next;
    return angle + turns * wide(turn);
  }

  Wide angle;
  Wide turns;
};

/// The twist about the joint's x, and two of swing. With `is_polar` the first of those is the whole
/// swing and the other is at right angles to it; otherwise they are about the joint's y and z.
/// `elapsed` is the time since `twist` was last advanced.
template <bool is_polar>
HWY_INLINE Gauges gauge_turns(const Stance& stance, const WideVec4& a, const WideVec4& b,
                              const WideVec3& impulse, Wide elapsed, Winding& twist) {
  const WideAxes axes = axes_of(a);
  const WideVec4 relative = conjugate(a) * b;
  const WideVec3 local = axes_of(relative).x;
  const WideVec3 bone = to_outer(axes, local);
  const Wide sine = hn::Sqrt(local.y * local.y + local.z * local.z);
  const Wide swing = arc_tangent(sine, local.x);
  const Mask has_swung = sine > wide(1e-9F);
  const Wide inverse = inverse_or_zero(sine);
  const Wide about_y = hn::IfThenElse(has_swung, hn::Neg(local.z) * inverse, wide(1));
  const Wide about_z = hn::IfThenElseZero(has_swung, local.y * inverse);
  const WideVec3 outwards = axes.y * about_y + axes.z * about_z;
  const WideVec3 around = cross(bone, outwards);

  // Twist has no meaning when the axes are opposite, so its rate is held down near there.
  const WideVec3 twist_axis = bone + around * (sine / greater(wide(1) + local.x, wide(0.02F)));
  const Wide twist_impulse = dot(impulse, bone);
  const Wide angle = twist.advance(arc_tangent(relative.xyz.x, relative.w) * wide(2),
                                   dot(stance.b.spin - stance.a.spin, bone) * elapsed);

  const WideVec3 bend = cross(stance.b.spin, stance.a.spin);
  const WideVec3 swing_impulse = impulse - twist_axis * twist_impulse;
  const auto about = [&](const WideVec3& axis, Wide position) HWY_ATTR {
    return Gauge{axis, position, dot(bend, axis), dot(swing_impulse, axis)};
  };
  const Gauge twisting{twist_axis, angle, wide(0), twist_impulse};
  if constexpr (is_polar) {
    return {twisting, about(outwards, swing), about(around, wide(0))};
  } else {
    return {twisting, about(outwards * about_y - around * about_z, swing * about_y),
            about(outwards * about_z + around * about_y, swing * about_z)};
  }
}

}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
