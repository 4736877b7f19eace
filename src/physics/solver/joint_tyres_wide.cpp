// The solver's passes over the wheels of vehicles. Each has a row for its suspension, one along the
// way that it rolls, which also turns the wheel, and one across.

#include "physics/solver/joint_tyres.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/joint_tyres_wide.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/joint_rows_wide.h"

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {
namespace {

class TyreRows {
 public:
  HWY_INLINE void warm_start(Twists& velocities) {
    first_spin_ = spin_;
    for (const Row& row : rows_) {
      row.push(velocities, row.impulse, false);
    }
  }

  HWY_INLINE void load(const Part& part) {
    const Records<Joint> joints = joints_of(part);
    const std::array<WideVec4, 2> rotations = sides_.load(part);
    const WideAxes axes = axes_of(rotations[1] * joints.gather(offsetof(Joint, axes_b)));
    normal_ = axes.x;
    forwards_ = axes.y;
    impulse_ = joints.gather(offsetof(Joint, impulse)).xyz;
    total_ = wide(Vec3(0));

    const TableRecords table(part, part.solving.state.fleet.tyres, 0);
    const WideVec4 spring = table.records().gather(offsetof(TyreRecord, travel));
    const WideVec4 rubber = table.records().gather(offsetof(TyreRecord, inertia));
    const WideVec3 torques = table.records().gather(offsetof(TyreRecord, drive_torque)).xyz;
    const WideVec3 motion = table.records().gather(offsetof(TyreRecord, drop)).xyz;
    const Wide substep = wide(part.solving.tuning.substep);
    const Wide zero = wide(0);
    suspension_ = {zero, zero, zero, zero, zero, zero, zero,
                   zero, zero, zero, zero, zero, zero, zero};
    suspension_.most = wide(FreedomRecord::vast);
    suspension_.rest = spring.xyz.x;
    suspension_.stiffness = spring.xyz.y * substep;
    damping_ = spring.xyz.z * substep;
    radius_ = spring.w;
    inertia_ = rubber.xyz.x;
    friction_ = rubber.xyz.y;
    peak_slip_ = rubber.xyz.z;
    skid_grip_ = rubber.w;
    drive_ = torques.x * substep;
    top_spin_ = torques.y;
    brake_ = torques.z * substep;
    first_drop_ = motion.x;
    spin_ = motion.y;
  }

  HWY_INLINE void store(const Part& part) const {
    const Records<Joint> joints = joints_of(part);
    const WideVec3 force = total_ * wide(static_cast<float>(1 / part.solving.state.step_seconds));
    joints.scatter(offsetof(Joint, impulse), {squash(impulse_), wide(0)});
    joints.scatter(offsetof(Joint, force), {squash(force), wide(0)});
    const Wide load = greater(dot(force, normal_), wide(0));
    TableRecords(part, part.solving.state.fleet.tyres, 0)
        .records()
        .scatter(offsetof(TyreRecord, drop), {squash(WideVec3{suspension_.position, spin_, load}),
                                              squash(hn::IfThenElseZero(load > wide(0), slip_))});
  }

  HWY_INLINE void make_rows(const Part& part, const Twists& velocities, uint32_t substeps_done) {
    const Tuning& tuning = part.solving.tuning;
    const Stance stance(part, sides_, velocities, substeps_done);
    const WideVec3 normal = rotate(stance.a.turn, normal_);
    WideVec3 across = cross(normal, rotate(stance.b.turn, forwards_));
    across = across * inverse_or_zero(length(across));
    const Gauges gauges = gauge_travel(stance, {normal, cross(across, normal), across}, impulse_);
    for (size_t index = 0; index < rows_.size(); ++index) {
      Row& row = rows_[index];
      axes_[index] = gauges[index].axis;
      row.set_linear(sides_, axes_[index], stance.a.lever + stance.gap, stance.b.lever);
      row.impulse = gauges[index].impulse;
      row.target = gauges[index].bend * wide(-tuning.substep / 2);
      responses_[index] = dot(row.jacobian, row.jacobian);
    }
    suspension_.position = first_drop_ + gauges[0].position;
    suspension_.response = responses_[0];
    suspension_.mass = inverse_or_zero(responses_[0]);
  }

  HWY_INLINE void solve(const Tuning& tuning, bool pushes, Twists& velocities) {
    suspension_.damping = hn::IfThenElseZero(suspension_.position < suspension_.rest, damping_);
    const Wide free_speed = speed_of(0, velocities) - responses_[0] * rows_[0].impulse;
    set_impulse(0, greater(suspension_.solve(free_speed, tuning, pushes), wide(0)), velocities);
    grip(pushes, velocities);
    impulse_ =
        axes_[0] * rows_[0].impulse + axes_[1] * rows_[1].impulse + axes_[2] * rows_[2].impulse;
    if (!pushes) {
      total_ += impulse_;
    }
  }

 private:
  HWY_INLINE Wide speed_of(size_t row, const Twists& velocities) const {
    return rows_[row].speed + rows_[row].times(velocities, false);
  }

  HWY_INLINE void set_impulse(size_t row, Wide impulse, Twists& velocities) {
    rows_[row].push(velocities, impulse - rows_[row].impulse, false);
    rows_[row].impulse = impulse;
  }

  /// The tyre acts as a damper on its slip. Its rate grows without bound as the vehicle slows, so
  /// that it holds still, and falls past the peak, so that a skid's force stays at the limit.
  HWY_INLINE void grip(bool pushes, Twists& velocities) {
    const Wide ahead = speed_of(1, velocities) - (pushes ? rows_[1].target : wide(0));
    const Wide aside = speed_of(2, velocities) - (pushes ? rows_[2].target : wide(0));
    const Wide spinning = ahead - spin_ * radius_;
    slip_ = hn::Sqrt(spinning * spinning + aside * aside);
    const Wide peak = peak_slip_ * hn::Abs(ahead);
    const Wide skid = clamp((slip_ - peak) / (wide(3) * peak + wide(1)), wide(0), wide(1));
    const Wide limit = rows_[0].impulse * friction_ * (wide(1) - skid * (wide(1) - skid_grip_));
    const Wide give = greater(slip_, peak) / greater(limit, wide(1e-15F));

    // The drive and the brake are solved with the tyre, since the wheel alone is so light.
    const Wide free_ahead = ahead - responses_[1] * rows_[1].impulse;
    const Wide held = first_spin_ * inertia_ - rows_[1].impulse * radius_;
    const Wide top = top_spin_ * inertia_;
    const Wide momentum =
        first_spin_ * inertia_ +
        clamp(drive_, lesser(hn::Neg(top) - held, wide(0)), greater(top - held, wide(0)));
    const Wide locked = within(hn::Neg(free_ahead) * inverse_or_zero(responses_[1] + give), limit);
    const Wide braked = momentum + within(locked * radius_ - momentum, brake_);
    const Wide reach = radius_ / inertia_;
    Wide along = (braked * reach - free_ahead) / (responses_[1] + give + radius_ * reach);
    Wide across =
        (responses_[2] * rows_[2].impulse - aside) * inverse_or_zero(responses_[2] + give);

    const Wide size = hn::Sqrt(along * along + across * across);
    const Wide scale = limit / greater(greater(size, limit), wide(1e-30F));
    along *= scale;
    across *= scale;
    const Wide unbraked = momentum - along * radius_;
    spin_ = (unbraked - within(unbraked, brake_)) / inertia_;
    set_impulse(1, along, velocities);
    set_impulse(2, across, velocities);
  }

  std::array<Row, 3> rows_;
  std::array<WideVec3, 3> axes_;
  std::array<Wide, 3> responses_;
  Sides sides_;

  // As the step began.
  WideVec3 normal_;
  WideVec3 forwards_;
  Wide first_drop_;

  /// What the present sub-step applies to the chassis, and what all have so far.
  WideVec3 impulse_;
  WideVec3 total_;

  // As in `TyreRecord`, but with impulses in a sub-step for forces.
  Drive suspension_;
  Wide damping_;
  Wide radius_;
  Wide inertia_;
  Wide friction_;
  Wide peak_slip_;
  Wide skid_grip_;
  Wide drive_;
  Wide top_spin_;
  Wide brake_;
  Wide spin_;
  Wide slip_;

  /// As the sub-step began.
  Wide first_spin_;
};

void run_tyre_pass(const Solving& solving, Pass pass, uint32_t substep, uint32_t index) {
  const Block& block = solving.group.blocks[index];
  for (uint32_t lane = 0; lane < block.count; lane += lane_count) {
    const Part part{solving, block, lane};
    run_rows(part.rows<TyreRows>(), part, pass, substep);
  }
}

}  // namespace
}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace apsis::physics {

HWY_EXPORT(run_tyre_pass);

void run_tyre_pass(const Solving& solving, Pass pass, uint32_t substep, uint32_t block) {
  HWY_DYNAMIC_DISPATCH(run_tyre_pass)(solving, pass, substep, block);
}

size_t tyre_block_lines() {
  return HWY_NAMESPACE::lines_for<HWY_NAMESPACE::TyreRows>;
}

}  // namespace apsis::physics
#endif
