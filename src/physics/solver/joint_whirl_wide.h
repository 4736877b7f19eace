// A body's turn in a step is usually the sum of its turns in the sub-steps. That is too rough for
// one that a joint holds on its axle while it turns by radians, so those turns are composed.
#if defined(APSIS_PHYSICS_SOLVER_JOINT_WHIRL_WIDE_H) == defined(HWY_TARGET_TOGGLE)
#ifdef APSIS_PHYSICS_SOLVER_JOINT_WHIRL_WIDE_H
#undef APSIS_PHYSICS_SOLVER_JOINT_WHIRL_WIDE_H
#else
#define APSIS_PHYSICS_SOLVER_JOINT_WHIRL_WIDE_H
#endif

#include "physics/solver/rows_wide.h"

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {

/// Whether a body with this spin, as the step began, has its turns composed.
HWY_INLINE Mask whirls(const Solving& solving, const WideVec3& spin, Wide root_inverse_mass) {
  const auto seconds = static_cast<float>(solving.state.step_seconds);
  const float least = solving.group.joints.empty() ? unlimited : 1 / (seconds * seconds);
  return hn::And(dot(spin, spin) > wide(least), root_inverse_mass > wide(0));
}

/// The turn so far. It is kept in `Solving::begun`, which groups with joints have no other use for,
/// as its difference from no turn.
HWY_INLINE WideVec4 whirl_of(const Solving& solving, const uint32_t* slots) {
  const WideVec4 stored = Records<Slot>(solving.begun, slots).gather(0);
  return {stored.xyz, stored.w + wide(1)};
}

/// Adds a sub-step's turn.
HWY_INLINE void whirl_on(const Solving& solving, const uint32_t* slots, const Mover& mover) {
  const WideVec3 change = mover.mobility.unscale(gather(solving.velocities, slots)).angular;
  const WideVec4 turn =
      normalize(rotation_by((mover.velocity.angular + change) * wide(solving.tuning.substep)) *
                whirl_of(solving, slots));
  Records<Slot>(solving.begun, slots).scatter(0, {turn.xyz, turn.w - wide(1)});
}

/// How bodies have turned so far, given the sum of their turns.
HWY_INLINE WideVec4 turn_so_far(const Solving& solving, const uint32_t* slots, Mask is_composed,
                                const WideVec3& sum) {
  const WideVec4 rough = rotation_by(sum);
  if (!any(is_composed)) {
    return rough;
  }
  const WideVec4 composed = whirl_of(solving, slots);
  return {select(is_composed, composed.xyz, rough.xyz),
          hn::IfThenElse(is_composed, composed.w, rough.w)};
}

}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
