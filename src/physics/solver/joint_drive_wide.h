// The limits, friction, spring and motor on one of a joint's freedoms, which share one row.
#if defined(APSIS_PHYSICS_SOLVER_JOINT_DRIVE_WIDE_H) == defined(HWY_TARGET_TOGGLE)
#ifdef APSIS_PHYSICS_SOLVER_JOINT_DRIVE_WIDE_H
#undef APSIS_PHYSICS_SOLVER_JOINT_DRIVE_WIDE_H
#else
#define APSIS_PHYSICS_SOLVER_JOINT_DRIVE_WIDE_H
#endif

#include "physics/solver/joint_gauges_wide.h"

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {

HWY_INLINE Wide within(Wide value, Wide size) {
  return clamp(value, hn::Neg(size), size);
}

/// The entries of `table` that each lane's joint names in `Joint::freedoms[index]`.
template <typename Record>
class TableRecords {
 public:
  HWY_INLINE TableRecords(const Part& part, Pool<Record>& table, size_t index)
      : table_(table.data()) {
    for (size_t lane = 0; lane < lane_count; ++lane) {
      places_[lane] = joints_of(part)[lane].freedoms[index];
    }
  }

  HWY_INLINE Records<Record> records() const { return {table_, places_.data()}; }

 private:
  Record* table_;
  std::array<uint32_t, lane_count> places_;
};

/// Forces are kept as the impulses that they give in a sub-step.
struct Drive {
  HWY_INLINE void load(const Part& part, size_t index) {
    const TableRecords table(part, part.solving.state.joint_tables.freedoms, index);
    const WideVec4 limits = table.records().gather(offsetof(FreedomRecord, least));
    const WideVec3 spring = table.records().gather(offsetof(FreedomRecord, spring)).xyz;
    const WideVec3 motor = table.records().gather(offsetof(FreedomRecord, speed)).xyz;
    const Wide substep = wide(part.solving.tuning.substep);
    least = limits.xyz.x;
    most = limits.xyz.y;
    friction = limits.xyz.z * substep;
    is_servo = limits.w;
    stiffness = spring.x * substep;
    damping = spring.y * substep;
    rest = spring.z;
    speed = motor.x;
    strength = motor.y * substep;
    target = motor.z;
  }

  HWY_INLINE Mask is_locked() const { return least == most; }

  /// The row's whole impulse, exactly, given the speed that it would have with none. With `pushes`
  /// the bodies are about to move, and a limit undoes its error; without, they have just moved.
  HWY_INLINE Wide solve(Wide free_speed, const Tuning& tuning, bool pushes) const {
    // A spring that the sub-steps can follow is explicit, and keeps its energy. A stiffer one looks
    // ahead, and is stable.
    const Wide step_stiffness = stiffness * wide(tuning.substep);
    const Wide foresight = lesser(wide(4) * step_stiffness * response, wide(1));
    const Wide drag = damping + step_stiffness * (foresight - wide(pushes ? 0 : 1));
    const Wide pull = stiffness * (rest - position);
    const Wide give = wide(1) / (wide(1) + response * drag);
    const Wide inertia = mass + drag;
    const Wide sprung = (free_speed + response * pull) * give;

    // A motor stops at a limit, rather than press into it.
    const Wide rate = wide(1 / tuning.substep);
    const Wide wanted = clamp(motor_speed(tuning), lesser(least - position, wide(0)) * rate,
                              greater(most - position, wide(0)) * rate);
    const Wide stalled = hn::IfThenElseZero(wanted > wide(0), strength) -
                         hn::IfThenElseZero(wanted < wide(0), strength);
    const Wide rubbing = within(hn::Neg(inertia * sprung) - stalled, friction);
    const Wide driving = rubbing + within(inertia * (wanted - sprung) - rubbing, strength);
    const Wide driven = sprung + driving * response * give;

    const Wide stopped = stop(driven, tuning, pushes);
    return hn::IfThenElseZero(mass > wide(0), pull - drag * driven + driving + mass * stopped);
  }

  Wide least;
  Wide most;
  Wide friction;
  Wide is_servo;
  Wide stiffness;
  Wide damping;
  Wide rest;
  Wide speed;
  Wide strength;
  Wide target;

  // These follow the row.
  Wide position;
  Wide bend;

  /// The speed that a unit of impulse gives with the locked rows holding, and its inverse.
  Wide response;
  Wide mass;

 private:
  /// A servo slows down early enough to stop at its target.
  HWY_INLINE Wide motor_speed(const Tuning& tuning) const {
    const Mask seeks = is_servo > wide(0);
    if (!any(seeks)) {
      return speed;
    }
    const Wide error = target - position;
    const Wide braking = lesser(strength * response, wide(1e9F)) * wide(1 / tuning.substep);
    const Wide fastest = lesser(speed, hn::Sqrt(braking * hn::Abs(error)));
    return hn::IfThenElse(seeks, within(error * wide(0.2F / tuning.substep), fastest), speed);
  }

  /// The change that the limits make to a speed. A gap may close in this sub-step but no more.
  HWY_INLINE Wide stop(Wide driven, const Tuning& tuning, bool pushes) const {
    const Wide closing = wide(1 / tuning.substep);
    const Wide pushing = wide(pushes ? tuning.joint.bias_rate : 0);
    const Mask is_above = hn::And(position > least, least < most);
    const Mask is_below = hn::And(position < most, least < most);
    const Wide chord = driven + bend * wide(pushes ? tuning.substep / 2 : 0);
    const Wide up = lesser((least - position) * hn::IfThenElse(is_above, closing, pushing),
                           wide(Tuning::pull_in_speed)) -
                    chord;
    const Wide down = greater((most - position) * hn::IfThenElse(is_below, closing, pushing),
                              wide(-Tuning::pull_in_speed)) -
                      chord;
    const Wide soft = wide(pushes ? tuning.joint.mass_scale : 1);
    return greater(up, wide(0)) * hn::IfThenElse(is_above, wide(1), soft) +
           lesser(down, wide(0)) * hn::IfThenElse(is_below, wide(1), soft);
  }
};

}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
