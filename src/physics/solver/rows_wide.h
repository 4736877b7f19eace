// What the solver's passes share: rows of constraints, and the bodies that they act on.
#if defined(APSIS_PHYSICS_SOLVER_ROWS_WIDE_H) == defined(HWY_TARGET_TOGGLE)
#ifdef APSIS_PHYSICS_SOLVER_ROWS_WIDE_H
#undef APSIS_PHYSICS_SOLVER_ROWS_WIDE_H
#else
#define APSIS_PHYSICS_SOLVER_ROWS_WIDE_H
#endif

#include <algorithm>

#include "physics/lanes_wide.h"
#include "physics/solver/passes.h"

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {

/// A linear and an angular part: a velocity, an impulse, or one body's half of a row.
struct Twist {
  WideVec3 linear;
  WideVec3 angular;
};

HWY_INLINE Wide dot(const Twist& a, const Twist& b) {
  return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}

/// The same for the two bodies of a link.
struct Twists {
  Twist a;
  Twist b;
};

HWY_INLINE Wide dot(const Twists& first, const Twists& second) {
  return dot(first.a, second.a) + dot(first.b, second.b);
}

HWY_INLINE void apply(Twists& velocities, const Twists& row, Wide impulse) {
  velocities.a.linear += row.a.linear * impulse;
  velocities.a.angular += row.a.angular * impulse;
  velocities.b.linear += row.b.linear * impulse;
  velocities.b.angular += row.b.angular * impulse;
}

/// A vector for each body, for rows that are only linear or only angular.
struct Halves {
  WideVec3 a;
  WideVec3 b;
};

HWY_INLINE Wide dot(const Halves& first, const Halves& second) {
  return dot(first.a, second.a) + dot(first.b, second.b);
}

HWY_INLINE Wide dot_linear(const Halves& row, const Twists& velocities) {
  return dot(row.a, velocities.a.linear) + dot(row.b, velocities.b.linear);
}

HWY_INLINE Wide dot_angular(const Halves& row, const Twists& velocities) {
  return dot(row.a, velocities.a.angular) + dot(row.b, velocities.b.angular);
}

HWY_INLINE void apply_linear(Twists& velocities, const Halves& row, Wide impulse) {
  velocities.a.linear += row.a * impulse;
  velocities.b.linear += row.b * impulse;
}

HWY_INLINE void apply_angular(Twists& velocities, const Halves& row, Wide impulse) {
  velocities.a.angular += row.a * impulse;
  velocities.b.angular += row.b * impulse;
}

HWY_INLINE Twist gather(Slot* slots, const uint32_t* indices) {
  const Records<Slot> records(slots, indices);
  return {records.gather(0).xyz, records.gather(sizeof(Slot) / 2).xyz};
}

HWY_INLINE void scatter(Slot* slots, const uint32_t* indices, const Twist& twist) {
  const Records<Slot> records(slots, indices);
  records.scatter(0, {twist.linear, wide(0)});
  records.scatter(sizeof(Slot) / 2, {twist.angular, wide(0)});
}

/// How a body gives way to an impulse: the root of its inverse mass and of its inverse inertia.
struct Mobility {
  HWY_INLINE WideVec3 scale_force(const WideVec3& force) const {
    const Wide along = dot(lock.xyz, force) * (wide(1) - (lock.w + lock.w));
    return (force * lock.w + lock.xyz * along) * linear;
  }
  HWY_INLINE WideVec3 scale_torque(const WideVec3& torque) const {
    return to_local(angular, torque);
  }

  /// The velocity in m/s and rad/s that a slot's value stands for.
  HWY_INLINE Twist unscale(const Twist& scaled) const {
    return {scale_force(scaled.linear), to_outer(angular, scaled.angular)};
  }

  Wide linear;
  WideAxes angular;

  /// `Lock::axis` and `Lock::keeps`.
  WideVec4 lock;
};

/// A body for each lane.
struct Bodies : Records<Body> {
  HWY_INLINE Bodies(State& state, const uint32_t* indices)
      : Records(state.bodies.data(), indices), locks(state.locks.data()) {}

  Lock* locks;
};

/// A body as the step began.
struct Mover {
  HWY_INLINE explicit Mover(const Bodies& bodies)
      : rotation(bodies.gather(offsetof(Body, rotation))), axes(axes_of(rotation)) {
    const WideVec4 linear = bodies.gather(offsetof(Body, velocity));
    const WideVec4 roots = bodies.gather(offsetof(Body, root_inverse_inertia));
    velocity = {linear.xyz, bodies.gather(offsetof(Body, mean_spin)).xyz};
    mobility = {linear.w,
                {axes.x * roots.xyz.x, axes.y * roots.xyz.y, axes.z * roots.xyz.z},
                {wide(Vec3(0)), wide(1)}};
    if (any(roots.w > wide(0))) {
      apply_locks(bodies.locks, roots.w);
    }
  }

  HWY_NOINLINE void apply_locks(Lock* all, Wide numbers) {
    std::array<uint32_t, lane_count> indices;
    std::ranges::transform(to_array(numbers), indices.begin(),
                           [](float number) { return static_cast<uint32_t>(number); });
    const Records<Lock> locks(all, indices.data());
    mobility.lock = locks.gather(offsetof(Lock, axis));
    size_t offset = offsetof(Lock, spins);
    for (WideVec3* const axis : {&mobility.angular.x, &mobility.angular.y, &mobility.angular.z}) {
      *axis = select(numbers > wide(0), locks.gather(offset).xyz, *axis);
      offset += sizeof(glm::vec4);
    }
  }

  WideVec4 rotation;
  WideAxes axes;
  Twist velocity;
  Mobility mobility;
};

/// As many of a block's links as there are lanes.
struct Part {
  HWY_INLINE Bodies bodies_a() const { return {solving.state, &block.bodies_a[lane]}; }
  HWY_INLINE Bodies bodies_b() const { return {solving.state, &block.bodies_b[lane]}; }

  HWY_INLINE Twists read(Slot* slots) const {
    return {gather(slots, &block.slots_a[lane]), gather(slots, &block.slots_b[lane])};
  }

  HWY_INLINE Twists velocities() const { return read(solving.velocities); }

  HWY_INLINE void set_velocities(const Twists& twists) const {
    Slot* const slots = solving.velocities;
    scatter(slots, &block.slots_a[lane], twists.a);
    scatter(slots, &block.slots_b[lane], twists.b);
  }

  /// Its room in the workspace.
  template <typename Rows>
  HWY_INLINE Rows& rows() const {
    return reinterpret_cast<Rows*>(solving.rows + block.first_line)[lane / lane_count];
  }

  /// How many lanes hold a link of their own.
  HWY_INLINE size_t count() const { return std::min<size_t>(lane_count, block.count - lane); }

  const Solving& solving;
  const Block& block;
  uint32_t lane;
};

/// The room for a block, which is the same for any number of lanes.
template <typename Rows>
inline constexpr size_t lines_for = sizeof(Rows) / sizeof(Wide);

/// The rotation about `turn` by its length.
HWY_INLINE WideVec4 rotation_by(WideVec3 turn) {
  Wide squared = dot(turn, turn);
  if (const Mask is_long = squared > wide(10); any(is_long)) {
    // Whole turns make no difference.
    const Wide turns = greater(hn::Sqrt(squared), wide(1)) * wide(static_cast<float>(0.5 / pi));
    turn = select(is_long, turn * ((turns - hn::Round(turns)) / turns), turn);
    squared = dot(turn, turn);
  }
  // Series for a sixteenth of the angle, which is then doubled to a half.
  const Wide x = squared * wide(1.0F / 256);
  Wide sine = wide(1.0F / 16) + x * (wide(-1.0F / 96) + x * wide(1.0F / 1920));
  Wide versine = x * (wide(0.5F) + x * (wide(-1.0F / 24) + x * wide(1.0F / 720)));
  for (int doubling = 0; doubling < 3; ++doubling) {
    const Wide twice = sine + sine;
    const Wide next_versine = twice * sine * squared;
    sine = twice - twice * versine;
    versine = next_versine;
  }
  return {turn * sine, wide(1) - versine};
}

HWY_INLINE WideVec4 normalize(const WideVec4& rotation) {
  const Wide size = hn::Sqrt(dot(rotation.xyz, rotation.xyz) + rotation.w * rotation.w);
  return {{rotation.xyz.x / size, rotation.xyz.y / size, rotation.xyz.z / size}, rotation.w / size};
}

}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
