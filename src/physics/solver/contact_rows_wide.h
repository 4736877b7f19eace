// The rows of a contact, and how they are made at the start of a step.
#if defined(APSIS_PHYSICS_SOLVER_CONTACT_ROWS_WIDE_H) == defined(HWY_TARGET_TOGGLE)
#ifdef APSIS_PHYSICS_SOLVER_CONTACT_ROWS_WIDE_H
#undef APSIS_PHYSICS_SOLVER_CONTACT_ROWS_WIDE_H
#else
#define APSIS_PHYSICS_SOLVER_CONTACT_ROWS_WIDE_H
#endif

#include "physics/solver/rows_wide.h"

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {

using WidePerPoint = std::array<Wide, Manifold::most_points>;

/// A row for each point along the normal, and friction at their centre. A row's `speed` is what the
/// bodies' velocities at the start of the step give along it, and its `acceleration` is how fast
/// that changes as A turns.
struct ContactRows {
  struct Point {
    Halves angular;
    Wide speed;
    Wide mass;
    Wide separation;
    Wide impulse;
    Wide first_separation;

    /// How far it is from the centre of friction.
    Wide lever;

    /// How an impulse here changes the speed at each earlier point, and the other way about.
    std::array<Wide, Manifold::most_points - 1> coupling;
  };

  struct Tangent {
    Twists row;
    Wide speed;
    Wide acceleration;
    Wide mass;
    Wide impulse;
  };

  struct Rolling {
    Halves row;
    Wide speed;
    Wide impulse;
  };

  /// 1, 2 or 4: enough for every lane.
  alignas(sizeof(Wide)) uint16_t point_count;

  /// Whether any lane resists rolling.
  bool rolls;

  Halves normal;
  Wide acceleration;
  Wide bias_rate;
  Wide mass_scale;

  /// The impulse along the normal over the sub-steps so far.
  Wide pushed;

  Wide friction;
  std::array<Tangent, 2> tangents;
  Wide cross_mass;

  /// One that is safe in every direction, so that sliding friction opposes the slip exactly.
  Wide sliding_mass;

  std::array<WideVec3, 2> tangent_directions;

  std::array<Point, Manifold::most_points> points;

  Halves twist;
  Wide twist_speed;
  Wide twist_mass;
  Wide twist_impulse;

  /// `Contact::total_impulse` as the step began.
  Wide pushed_before;

  Wide rolling_arm;
  Wide rolling_mass;
  std::array<Rolling, 2> rollings;
};

HWY_INLINE Records<Contact> contacts_of(const Part& part) {
  return {part.solving.state.contacts.data(), &part.block.items[part.lane]};
}

HWY_INLINE WidePerPoint per_point(const WideVec4& values) {
  return {values.xyz.x, values.xyz.y, values.xyz.z, values.w};
}

/// Makes rows between two bodies, from directions and points in the world's axes.
struct RowMaker {
  struct Made {
    Halves halves;
    Wide speed;
  };

  HWY_INLINE Made along(const WideVec3& direction) const {
    return {{a.mobility.scale_force(-direction), b.mobility.scale_force(direction)},
            dot(b.velocity.linear - a.velocity.linear, direction)};
  }

  HWY_INLINE Made about(const WideVec3& torque_a, const WideVec3& torque_b) const {
    return {{a.mobility.scale_torque(torque_a), b.mobility.scale_torque(torque_b)},
            dot(a.velocity.angular, torque_a) + dot(b.velocity.angular, torque_b)};
  }

  /// The angular part of a push at `point`, which is measured from B's centre.
  HWY_INLINE Made at(const WideVec3& point, const WideVec3& direction) const {
    return about(cross(direction, center + point), cross(point, direction));
  }

  /// How B seems to accelerate when it rides on a turning A, since its rows do not turn. Without
  /// this a crate would creep off a turntable. It fades out unless A is carrying B round.
  HWY_INLINE WideVec3 centrifugal() const {
    const WideVec3 carried = cross(a.velocity.angular, center);
    const WideVec3 slip = b.velocity.linear - a.velocity.linear - carried;
    const Wide part =
        wide(1.25F) - wide(4) * dot(slip, slip) * inverse_or_zero(dot(carried, carried));
    return cross(carried, a.velocity.angular) * clamp(part, wide(0), wide(1));
  }

  const Mover& a;
  const Mover& b;

  /// From A's centre to B's.
  WideVec3 center;
};

HWY_INLINE void prepare_friction(ContactRows& rows, const RowMaker& maker, const WideVec3& normal,
                                 const WideVec3& middle, const WideVec4& impulses) {
  const WideVec3 across = perpendicular(normal);
  rows.tangent_directions = {across, cross(normal, across)};
  for (size_t index = 0; index < 2; ++index) {
    const WideVec3& direction = rows.tangent_directions[index];
    const RowMaker::Made linear = maker.along(direction);
    const RowMaker::Made angular = maker.at(middle, direction);
    ContactRows::Tangent& tangent = rows.tangents[index];
    tangent.row = {{linear.halves.a, angular.halves.a}, {linear.halves.b, angular.halves.b}};
    tangent.speed = linear.speed + angular.speed;
    tangent.impulse = dot(impulses.xyz, direction);
  }
  auto& [first, second] = rows.tangents;
  const Wide first_response = dot(first.row, first.row);
  const Wide second_response = dot(second.row, second.row);
  const Wide shared_response = dot(first.row, second.row);
  rows.sliding_mass =
      inverse_or_zero(greater(first_response, second_response) + hn::Abs(shared_response));
  // Scaled to about 1, so that the products stay in range. The small addition keeps it solvable.
  const Wide first_part = first_response * rows.sliding_mass + wide(1e-5F);
  const Wide second_part = second_response * rows.sliding_mass + wide(1e-5F);
  const Wide shared_part = shared_response * rows.sliding_mass;
  const Wide scale = rows.sliding_mass / (first_part * second_part - shared_part * shared_part);
  first.mass = second_part * scale;
  second.mass = first_part * scale;
  rows.cross_mass = hn::Neg(shared_part) * scale;
}

/// `stored` is the row that starts with `Contact::rolling_impulse`.
HWY_INLINE void prepare_rolling(ContactRows& rows, const RowMaker& maker, const WideVec4& stored) {
  rows.pushed_before = stored.w;
  rows.rolls = any(stored.xyz.z > wide(0));
  if (!rows.rolls) {
    return;
  }
  for (size_t index = 0; index < 2; ++index) {
    const WideVec3& axis = rows.tangent_directions[index];
    const RowMaker::Made made = maker.about(-axis, axis);
    rows.rollings[index] = {made.halves, made.speed, index == 0 ? stored.xyz.x : stored.xyz.y};
  }
  const auto& [first, second] = rows.rollings;
  rows.rolling_arm = stored.xyz.z;
  rows.rolling_mass =
      inverse_or_zero(greater(dot(first.row, first.row), dot(second.row, second.row)) +
                      hn::Abs(dot(first.row, second.row)));
}

template <size_t count>
HWY_INLINE void prepare_points(ContactRows& rows, const Part& part,
                               const WidePerPoint& separations) {
  const Records<Contact> contacts = contacts_of(part);
  const Mover a(part.bodies_a());
  const Mover b(part.bodies_b());
  const WideAxes axes = axes_of(contacts.gather(offsetof(Contact, axes)));
  const WideVec4 local_normal = contacts.gather(offsetof(Contact, normal));
  const WideVec3 normal = to_outer(axes, local_normal.xyz);
  const RowMaker maker{a, b, to_outer(axes, contacts.gather(offsetof(Contact, center)).xyz)};

  const Tuning& tuning = part.solving.tuning;
  const Mask is_fixed = lesser(a.mobility.linear, b.mobility.linear) == wide(0);
  rows.point_count = count;
  rows.bias_rate = hn::IfThenElse(is_fixed, wide(tuning.fixed_contact.bias_rate),
                                  wide(tuning.contact.bias_rate));
  rows.mass_scale = hn::IfThenElse(is_fixed, wide(tuning.fixed_contact.mass_scale),
                                   wide(tuning.contact.mass_scale));
  rows.pushed = wide(0);
  rows.friction = local_normal.w;
  const RowMaker::Made linear = maker.along(normal);
  rows.normal = linear.halves;
  const Wide linear_response = dot(linear.halves, linear.halves);

  const WidePerPoint x = per_point(contacts.gather(offsetof(Contact, points)));
  const WidePerPoint y = per_point(contacts.gather(offsetof(Contact, points) + sizeof(PerPoint)));
  const WidePerPoint z =
      per_point(contacts.gather(offsetof(Contact, points) + 2 * sizeof(PerPoint)));
  const WidePerPoint impulses = per_point(contacts.gather(offsetof(Contact, impulses)));
  const Wide deepest =
      lesser(lesser(separations[0], separations[1]), lesser(separations[2], separations[3]));
  // Friction acts at the centre of the points that are about as near as the nearest.
  const Wide per_metre = wide(1 / 0.005F);
  std::array<WideVec3, count> places;
  WideVec3 middle = wide(Vec3(0));
  Wide total_weight = wide(0);
  HWY_UNROLL(4)
  for (size_t index = 0; index < count; ++index) {
    places[index] = to_outer(axes, WideVec3{x[index], y[index], z[index]});
    const RowMaker::Made angular = maker.at(places[index], normal);
    ContactRows::Point& point = rows.points[index];
    point.angular = angular.halves;
    point.speed = linear.speed + angular.speed;
    point.mass = inverse_or_zero(linear_response + dot(angular.halves, angular.halves));
    point.separation = point.first_separation = separations[index];
    point.impulse = impulses[index];
    for (size_t earlier = 0; earlier < index; ++earlier) {
      point.coupling[earlier] = linear_response + dot(angular.halves, rows.points[earlier].angular);
    }
    const Wide weight =
        clamp(wide(2) - (separations[index] - deepest) * per_metre, wide(0), wide(1));
    middle += places[index] * weight;
    total_weight += weight;
  }
  middle = middle * (wide(1) / total_weight);

  const WideVec4 friction_impulses = contacts.gather(offsetof(Contact, friction_impulse));
  prepare_friction(rows, maker, normal, middle, friction_impulses);
  const WideVec4 rolling = contacts.gather(offsetof(Contact, rolling_impulse));
  prepare_rolling(rows, maker, rolling);
  const WideVec3 centrifugal = maker.centrifugal();
  rows.acceleration = dot(centrifugal, normal);
  rows.tangents[0].acceleration = dot(centrifugal, rows.tangent_directions[0]);
  rows.tangents[1].acceleration = dot(centrifugal, rows.tangent_directions[1]);
  // A single point resists twisting only as it resists rolling.
  const Mask resists = hn::Or(separations[1]<wide(Contact::unused / 2), rolling.xyz.z> wide(0));
  rows.twist_impulse = hn::IfThenElseZero(resists, friction_impulses.w);
  if (count > 1 || rows.rolls) {
    for (size_t index = 0; index < count; ++index) {
      rows.points[index].lever = length(places[index] - middle);
    }
    const RowMaker::Made twist = maker.about(-normal, normal);
    rows.twist = twist.halves;
    rows.twist_speed = twist.speed;
    rows.twist_mass = inverse_or_zero(dot(twist.halves, twist.halves));
  }
}

HWY_INLINE void prepare(ContactRows& rows, const Part& part) {
  const WidePerPoint separations =
      per_point(contacts_of(part).gather(offsetof(Contact, separations)));
  if (any(separations[2] < wide(Contact::unused / 2))) {
    prepare_points<4>(rows, part, separations);
  } else if (any(separations[1] < wide(Contact::unused / 2))) {
    prepare_points<2>(rows, part, separations);
  } else {
    prepare_points<1>(rows, part, separations);
  }
}

}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
