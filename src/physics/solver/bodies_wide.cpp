// The solver's passes over bodies.

#include "physics/solver/passes.h"
#include "physics/state/locks.h"
#include "physics/state/prefetch.h"
#include "physics/step/sleep.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/bodies_wide.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/joint_whirl_wide.h"

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {
namespace {

/// As many of a group's bodies as there are lanes. Spare lanes repeat the last.
struct Batch {
  HWY_INLINE Batch(const Solving& solving, size_t first)
      : count(std::min(lane_count, solving.bodies.size() - first)) {
    for (size_t lane = 0; lane < lane_count; ++lane) {
      slots[lane] = static_cast<uint32_t>(first + std::min(lane, count - 1));
      bodies[lane] = solving.bodies[slots[lane]];
    }
  }

  size_t count;
  std::array<uint32_t, lane_count> slots;
  std::array<uint32_t, lane_count> bodies;
};

/// Nearly e to the power of minus `amount`, and never negative.
HWY_INLINE Wide decay(Wide amount) {
  return wide(1) / (wide(1) + amount * (wide(1) + amount * (wide(0.5F) + amount * wide(1.0F / 6))));
}

/// How far `rotation` moves `vector`. Rotating and subtracting would round away its inward part.
HWY_INLINE WideVec3 shift_by(const WideVec4& rotation, const WideVec3& vector) {
  const WideVec3 twice = cross(rotation.xyz, vector + vector);
  return twice * rotation.w + cross(rotation.xyz, twice);
}

/// Bodies whose moments of inertia differ, so that their spin changes as they turn.
class Tumbler {
 public:
  /// `row` is the one that starts with `Body::root_inverse_inertia`. Locked bodies do not tumble.
  HWY_INLINE explicit Tumbler(const WideVec4& row)
      : tumbles_(
            hn::And(hn::Or(row.xyz.x != row.xyz.y, row.xyz.y != row.xyz.z), row.w == wide(0))) {
    const WideVec3 safe = select(tumbles_, row.xyz, wide(Vec3(1)));
    const WideVec3 ratios{wide(1), safe.x / safe.y, safe.x / safe.z};
    inertia_ = ratios * ratios;
  }

  HWY_INLINE bool has_any() const { return any(tumbles_); }

  /// By the implicit midpoint rule on Euler's equations, which keeps the energy.
  HWY_INLINE WideVec3 mean_spin(const WideAxes& axes, const WideVec3& spin, Wide seconds) const {
    constexpr int iterations = 8;
    const WideVec3 rates{(inertia_.y - inertia_.z) / inertia_.x,
                         (inertia_.z - inertia_.x) / inertia_.y,
                         (inertia_.x - inertia_.y) / inertia_.z};
    const WideVec3 start = to_local(axes, spin);
    // The iteration needs the body to turn by less than about a radian.
    const Wide time = lesser(seconds, wide(1) / greater(length(spin), wide(1e-6F)));
    WideVec3 mean = start;
    for (int iteration = 0; iteration < iterations; ++iteration) {
      // tan(angle / 2) / angle, since the rule turns by the tangent of the half angle.
      const Wide squared = lesser(dot(mean, mean) * time * time, wide(1));
      const Wide half = wide(0.5F) + squared * (wide(1.0F / 24) + squared * wide(1.0F / 240));
      mean = start +
             rates * WideVec3{mean.y * mean.z, mean.z * mean.x, mean.x * mean.y} * (time * half);
    }
    return select(tumbles_, spin + to_outer(axes, mean - start), spin);
  }

  /// The spin that has the same angular momentum once the body has made `turn`.
  HWY_INLINE WideVec3 spin_after(const WideAxes& axes, const WideVec3& spin,
                                 const WideVec4& turn) const {
    const WideVec4 local_turn{to_local(axes, turn.xyz), turn.w};
    const WideVec3 before = to_local(axes, spin);
    const WideVec3 gain = shift_by(conjugate(local_turn), before * inertia_);
    const WideVec3 change{gain.x / inertia_.x, gain.y / inertia_.y, gain.z / inertia_.z};
    const WideVec3 after = before + change;
    // A blow can turn it about an axis that would give it energy.
    const Wide energy = dot(after, after * inertia_);
    const Wide allowed = dot(before, before * inertia_) * wide(1.00001F);
    const Wide scale =
        hn::IfThenElse(energy > allowed, hn::Sqrt(allowed * inverse_or_zero(energy)), wide(1));
    const WideVec3 total = change + after * (scale - wide(1)) + shift_by(local_turn, after * scale);
    return select(tumbles_, spin + to_outer(axes, total), spin);
  }

 private:
  Mask tumbles_;

  /// In proportion to each other.
  WideVec3 inertia_;
};

/// What gravity and the user's forces add in a sub-step.
HWY_INLINE Twist kick_of(const Solving& solving, const Batch& batch, const WideVec3& gravity,
                         Wide root_inverse_mass) {
  const Wide substep = wide(solving.tuning.substep);
  Twist kick{gravity * (substep / root_inverse_mass), wide(Vec3(0))};
  if (!solving.state.pushed_bodies.empty()) {
    const Records<Push> pushes(solving.state.pushes.data(), batch.bodies.data());
    const Mobility mobility = Mover(Bodies(solving.state, batch.bodies.data())).mobility;
    kick.linear += mobility.scale_force(pushes.gather(offsetof(Push, force)).xyz) * substep;
    kick.angular = mobility.scale_torque(pushes.gather(offsetof(Push, torque)).xyz) * substep;
  }
  return kick;
}

void load_bodies(const Solving& solving, const Batch& batch) {
  const Bodies bodies(solving.state, batch.bodies.data());
  const Wide seconds = wide(static_cast<float>(solving.state.step_seconds));
  const WideVec4 roots = bodies.gather(offsetof(Body, root_inverse_inertia));
  if (any(roots.w > wide(0))) {
    for (size_t lane = 0; lane < batch.count; ++lane) {
      enforce_lock(solving.state, bodies[lane]);
    }
  }
  WideVec4 linear = bodies.gather(offsetof(Body, velocity));
  WideVec4 angular = bodies.gather(offsetof(Body, angular_velocity));
  const WideVec4 gravity = bodies.gather(offsetof(Body, gravity));
  if (any(gravity.w + angular.w > wide(0))) {
    linear.xyz = linear.xyz * decay(gravity.w * seconds);
    angular.xyz = angular.xyz * decay(angular.w * seconds);
    bodies.scatter(offsetof(Body, velocity), linear);
    bodies.scatter(offsetof(Body, angular_velocity), angular);
  }
  WideVec3 mean_spin = angular.xyz;
  if (const Tumbler tumbler(roots); tumbler.has_any()) {
    mean_spin =
        tumbler.mean_spin(axes_of(bodies.gather(offsetof(Body, rotation))), angular.xyz, seconds);
  }
  bodies.scatter(offsetof(Body, mean_spin), {squash(mean_spin), wide(0)});
  bool& any_whirls = solving.outputs.of_bodies[batch.slots[0] / Block::width].whirls;
  any_whirls = (any_whirls && batch.slots[0] % Block::width != 0) ||
               any(whirls(solving, squash(mean_spin), linear.w));

  scatter(solving.kicks, batch.slots.data(), kick_of(solving, batch, gravity.xyz, linear.w));
}

struct Lanes3 {
  HWY_INLINE explicit Lanes3(const WideVec3& vector)
      : x(to_array(vector.x)), y(to_array(vector.y)), z(to_array(vector.z)) {}

  HWY_INLINE Vec3 operator[](size_t lane) const { return {x[lane], y[lane], z[lane]}; }

  std::array<float, lane_count> x;
  std::array<float, lane_count> y;
  std::array<float, lane_count> z;
};

void store_bodies(const Solving& solving, const Batch& batch) {
  State& state = solving.state;
  const Bodies bodies(state, batch.bodies.data());
  const auto seconds = static_cast<float>(state.step_seconds);
  const Mover mover(bodies);
  const Twist change = mover.mobility.unscale(gather(solving.velocities, batch.slots.data()));
  const Twist travel = mover.mobility.unscale(gather(solving.travels, batch.slots.data()));
  const Wide substep = wide(solving.tuning.substep);
  const WideVec3 turn = squash(mover.velocity.angular * wide(seconds) + travel.angular * substep);
  const WideVec3 swerve = squash(travel.linear * substep);
  const WideVec4 turned =
      turn_so_far(solving, batch.slots.data(),
                  whirls(solving, mover.velocity.angular, mover.mobility.linear), turn);

  const WideVec4 angular = bodies.gather(offsetof(Body, angular_velocity));
  WideVec3 spin = angular.xyz + change.angular;
  if (const Tumbler tumbler(bodies.gather(offsetof(Body, root_inverse_inertia)));
      tumbler.has_any()) {
    spin = tumbler.spin_after(mover.axes, spin, turned);
  }
  const Mask turns = dot(turn, turn) > wide(0);
  const WideVec4 rotation = normalize(turned * mover.rotation);
  bodies.scatter(offsetof(Body, rotation),
                 {squash(select(turns, rotation.xyz, mover.rotation.xyz)),
                  squash(hn::IfThenElse(turns, rotation.w, mover.rotation.w))});
  bodies.scatter(offsetof(Body, velocity),
                 {squash(mover.velocity.linear + change.linear), mover.mobility.linear});
  bodies.scatter(offsetof(Body, angular_velocity), {squash(spin), angular.w});

  BodyOutput& output = solving.outputs.of_bodies[batch.slots[0] / Block::width];
  const Lanes3 velocities(mover.velocity.linear);
  const Lanes3 swerves(swerve);
  const Lanes3 speed_ups(squash(change.linear));
  const Lanes3 spin_ups(squash(change.angular));
  const Lanes3 turns_made(turn);
  const auto angles = to_array(length(turn));
  for (size_t lane = 0; lane < batch.count; ++lane) {
    const uint32_t index = batch.bodies[lane];
    Body& body = state.bodies[index];
    const DVec3 shift = DVec3(velocities[lane]) * state.step_seconds + DVec3(swerves[lane]);
    body.center += shift;
    note_move(state, index, Vec3(shift), angles[lane]);
    // Past a radian, a contact's rows no longer tell where the surface goes.
    if (length_squared(swerves[lane]) > 0.25F * body.inner_radius * body.inner_radius ||
        (angles[lane] > 1 && body.turning_radius > 0)) {
      output.swerved.push_back(index);
    }
    if (state.settings.sleep) {
      track_rest(state.rests[index], body,
                 {Vec3(shift), turns_made[lane], seconds, speed_ups[lane], spin_ups[lane]});
    }
    if (const auto box = check_box(state, index)) {
      output.boxes.push_back(*box);
    }
  }
}

/// Calls `visit(offset)` for each vector's worth of the floats in a range of blocks of slots.
template <typename Visit>
HWY_INLINE void for_each_vector(uint32_t begin, uint32_t end, const Visit& visit) {
  constexpr size_t floats_per_block = Block::width * sizeof(Slot) / sizeof(float);
  for (size_t offset = begin * floats_per_block; offset < end * floats_per_block;
       offset += lane_count) {
    visit(offset);
  }
}

HWY_INLINE Wide load(const Slot* slots, size_t offset) {
  return hn::LoadU(Tag(), reinterpret_cast<const float*>(slots) + offset);
}

HWY_INLINE void store(Slot* slots, size_t offset, Wide value) {
  hn::StoreU(value, Tag(), reinterpret_cast<float*>(slots) + offset);
}

/// Those of the batch that follows the one at `slot`.
HWY_INLINE std::span<const uint32_t> bodies_after(const Solving& solving, size_t slot) {
  const std::span rest = solving.bodies.subspan(std::min(slot + lane_count, solving.bodies.size()));
  return rest.first(std::min(lane_count, rest.size()));
}

HWY_INLINE void fetch_for_storing(const State& state, uint32_t body) {
  prefetch(state.bodies[body]);
  prefetch(state.paces[body]);
  prefetch(state.rests[body]);
  prefetch(state.shapes[body]);
  prefetch(state.broadphase.bounds(body));
}

void run_body_pass(const Solving& solving, Pass pass, uint32_t begin, uint32_t end) {
  Slot* const velocities = solving.velocities;
  Slot* const kicks = solving.kicks;
  Slot* const begun = solving.begun;
  Slot* const travels = solving.travels;
  const size_t first = size_t{begin} * Block::width;
  const size_t last = std::min(size_t{end} * Block::width, solving.bodies.size());
  if (pass == Pass::load_bodies) {
    std::fill(kicks + last, kicks + size_t{end} * Block::width, Slot{});
    for (size_t slot = first; slot < last; slot += lane_count) {
      for (const uint32_t body : bodies_after(solving, slot)) {
        prefetch(solving.state.bodies[body]);
      }
      load_bodies(solving, Batch(solving, slot));
    }
    for_each_vector(begin, end, [=](size_t at) HWY_ATTR {
      store(velocities, at, load(kicks, at));
      store(begun, at, wide(0));
      store(travels, at, wide(0));
    });
  } else if (pass == Pass::accelerate && !solving.group.joints.empty()) {
    for_each_vector(begin, end, [=](size_t at) HWY_ATTR {
      store(velocities, at, load(velocities, at) + load(kicks, at));
    });
  } else if (pass == Pass::accelerate) {
    // The rows of contacts do not change during a step. So gravity and a warm start together add
    // just what the last sub-step added.
    for_each_vector(begin, end, [=](size_t at) HWY_ATTR {
      const Wide velocity = load(velocities, at);
      store(velocities, at, velocity + (velocity - load(begun, at)));
      store(begun, at, velocity);
    });
  } else if (pass == Pass::drift) {
    for_each_vector(begin, end, [=](size_t at) HWY_ATTR {
      store(travels, at, load(travels, at) + load(velocities, at));
    });
    for (size_t slot = first; slot < last; slot += lane_count) {
      if (solving.outputs.of_bodies[slot / Block::width].whirls) {
        const Batch batch(solving, slot);
        whirl_on(solving, batch.slots.data(), Mover(Bodies(solving.state, batch.bodies.data())));
      }
    }
  } else {
    for (size_t slot = first; slot < last; slot += lane_count) {
      for (const uint32_t body : bodies_after(solving, slot)) {
        fetch_for_storing(solving.state, body);
      }
      store_bodies(solving, Batch(solving, slot));
    }
  }
}

}  // namespace
}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace apsis::physics {

HWY_EXPORT(run_body_pass);

void run_body_pass(const Solving& solving, Pass pass, uint32_t begin, uint32_t end) {
  HWY_DYNAMIC_DISPATCH(run_body_pass)(solving, pass, begin, end);
}

}  // namespace apsis::physics
#endif
