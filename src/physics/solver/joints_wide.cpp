// The solver's passes over joints. Every kind is a list of rows, made afresh after each sub-step.

#include "physics/joints/bracing.h"
#include "physics/solver/joint_tyres.h"
#include "physics/solver/passes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/joints_wide.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/joint_rows_wide.h"

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {
namespace {

/// The rows of a kind of joint, each named by its gauge: three of travel, then three of angle.
struct Layout {
  size_t locked;
  size_t free;
  std::array<uint8_t, 12> gauges;

  constexpr uint32_t angular_rows() const {
    uint32_t bits = 0;
    for (size_t row = 0; row < locked + free; ++row) {
      bits |= gauges[row] >= 3 ? 1U << row : 0;
    }
    return bits;
  }
};

constexpr Layout layout_of(JointKind kind) {
  switch (kind) {
    case JointKind::ball:
      return {3, 0, {0, 1, 2}};
    case JointKind::hinge:
      return {5, 1, {0, 1, 2, 4, 5, 3}};
    case JointKind::slider:
      return {5, 1, {1, 2, 3, 4, 5, 0}};
    case JointKind::distance:
      return {0, 1, {0}};
    case JointKind::cone_twist:
      return {3, 3, {0, 1, 2, 3, 4, 5}};
    default:
      // Each lane uses one of the two rows for a gauge, and leaves the other zero.
      return {6, 6, {0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5}};
  }
}

/// What a joint that holds an angle keeps during a step, besides its rows.
struct Turning {
  HWY_INLINE void load(const Records<Joint>& joints, const std::array<WideVec4, 2>& rotations) {
    axes_a = rotations[0] * joints.gather(offsetof(Joint, axes_a));
    axes_b = rotations[1] * joints.gather(offsetof(Joint, axes_b));
    twist = {joints.gather(offsetof(Joint, anchor_a)).w,
             joints.gather(offsetof(Joint, anchor_b)).w};
    impulse = joints.gather(offsetof(Joint, angular_impulse)).xyz;
    total = wide(Vec3(0));
  }

  HWY_INLINE void store(const Records<Joint>& joints, Wide step_rate) const {
    joints.scatter(offsetof(Joint, angular_impulse), {squash(impulse), wide(0)});
    joints.scatter(offsetof(Joint, torque), {squash(total * step_rate), wide(0)});
    joints.scatter(offsetof(Joint, anchor_a),
                   {joints.gather(offsetof(Joint, anchor_a)).xyz, squash(twist.angle)});
    joints.scatter(offsetof(Joint, anchor_b),
                   {joints.gather(offsetof(Joint, anchor_b)).xyz, squash(twist.turns)});
  }

  /// The joint's frames as the step began.
  WideVec4 axes_a;
  WideVec4 axes_b;
  Winding twist;

  /// What the present sub-step applies to B, and what all have so far.
  WideVec3 impulse;
  WideVec3 total;
};

template <JointKind kind>
class JointRows {
 public:
  HWY_INLINE void warm_start(Twists& velocities) { set_.warm_start(velocities); }

  /// Starts to fetch what a pass needs of the rows that follow these, which are mostly of one kind.
  HWY_INLINE void fetch_next(Pass pass) const {
    const size_t size = pass == Pass::relax || pass == Pass::prepare ? sizeof(*this) : sizeof(Set);
    for (size_t offset = 0; offset < size; offset += sizeof(CacheLine)) {
      __builtin_prefetch(reinterpret_cast<const char*>(this + 1) + offset, 0, 2);
    }
  }

  static constexpr Layout layout = layout_of(kind);
  static constexpr bool is_ball = kind == JointKind::ball;
  static constexpr bool has_axes = layout.angular_rows() != 0;
  static constexpr bool slides = kind == JointKind::slider || kind == JointKind::six_axis;
  using Set = RowSet<layout.locked, layout.free, layout.angular_rows()>;

  HWY_INLINE void load(const Part& part) {
    const Records<Joint> joints = joints_of(part);
    const std::array<WideVec4, 2> rotations = sides_.load(part);
    const Lightness a(sides_.a.mobility);
    const Lightness b(sides_.b.mobility);
    negligible_ = (a.linear + a.angular + b.linear + b.angular) * wide(1e-11F);
    flex_ = greater(a.angular * length(slides ? sides_.offset + sides_.b.lever : sides_.a.lever),
                    b.angular * length(sides_.b.lever));
    const WideVec3 impulse = joints.gather(offsetof(Joint, impulse)).xyz;
    if constexpr (is_ball) {
      auto& [x, y, z] = set_.rows;
      x.impulse = impulse.x;
      y.impulse = impulse.y;
      z.impulse = impulse.z;
    } else {
      impulse_ = impulse;
    }
    total_ = wide(Vec3(0));
    if constexpr (has_axes) {
      turning_.load(joints, rotations);
    }
    for (size_t index = 0; index < layout.free; ++index) {
      set_.drives[index].load(part, kind == JointKind::cone_twist && index == 2 ? 1 : index);
    }
    if constexpr (kind == JointKind::cone_twist) {
      // Across the swing, only friction and damping act.
      auto& [twist, outwards, around] = set_.drives;
      outwards.least = around.least = hn::Neg(outwards.most);
      around.rest = around.target = wide(0);
      around.speed = around.speed * around.is_servo;
    }
  }

  /// What the present sub-step applies to B.
  HWY_INLINE WideVec3 impulse() const {
    if constexpr (is_ball) {
      return {set_.rows[0].impulse, set_.rows[1].impulse, set_.rows[2].impulse};
    } else {
      return impulse_;
    }
  }

  /// Where a row was dropped for repeating the bodies' locks, the others may push against those by
  /// any amount. That is no part of the joint's load.
  HWY_INLINE WideVec3 felt(const WideVec3& force) const {
    const Mask has_dropped = set_.has_dropped_row();
    if (!any(has_dropped)) {
      return force;
    }
    const Mobility& a = sides_.a.mobility;
    const Mobility& b = sides_.b.mobility;
    const WideVec3 response = a.unscale({a.scale_force(force), force}).linear +
                              b.unscale({b.scale_force(force), force}).linear;
    return select(hn::AndNot(hn::Or(is_unhindered(a), is_unhindered(b)), has_dropped),
                  response * inverse_or_zero(a.linear * a.linear + b.linear * b.linear), force);
  }

  HWY_INLINE void store(const Part& part) const {
    State& state = part.solving.state;
    const Records<Joint> joints = joints_of(part);
    const Wide step_rate = wide(static_cast<float>(1 / state.step_seconds));
    joints.scatter(offsetof(Joint, impulse), {squash(impulse()), wide(0)});
    joints.scatter(offsetof(Joint, force), {squash(felt(total_) * step_rate), wide(0)});
    if constexpr (has_axes) {
      turning_.store(joints, step_rate);
    }
    const Wide strain = length(impulse()) * flex_ * wide(part.solving.tuning.substep);
    for_each_lane(strain > wide(Bracing::most_strain), part.count(), [&](size_t lane) {
      state.joint_tables.is_strained[part.block.items[part.lane + lane]] = 1;
    });
  }

  HWY_INLINE std::array<Gauges, 2> gauge(const Stance& stance, Wide elapsed) {
    std::array<Gauges, 2> gauges;
    if constexpr (kind == JointKind::distance) {
      gauges[0][0] = gauge_distance(stance, impulse());
    } else if constexpr (!slides) {
      gauges[0] = gauge_point(stance, impulse());
    }
    if constexpr (has_axes) {
      const WideVec4 a = stance.a.turn * turning_.axes_a;
      gauges[1] =
          gauge_turns < kind != JointKind::six_axis > (stance, a, stance.b.turn * turning_.axes_b,
                                                       turning_.impulse, elapsed, turning_.twist);
      if constexpr (slides) {
        gauges[0] = gauge_travel(stance, axes_of(a), impulse());
      }
    }
    return gauges;
  }

  HWY_INLINE void make_rows(const Part& part, const Twists& velocities, uint32_t substeps_done) {
    const Tuning& tuning = part.solving.tuning;
    const Stance stance(part, sides_, velocities, substeps_done);
    const std::array<Gauges, 2> gauges =
        gauge(stance, wide(substeps_done == 0 ? 0 : tuning.substep));
    const WideVec3 lever_a = slides ? stance.a.lever + stance.gap : stance.a.lever;
    HWY_UNROLL(6)
    for (size_t index = 0; index < Set::count; ++index) {
      Gauge gauge = gauges[layout.gauges[index] / 3][layout.gauges[index] % 3];
      if constexpr (kind == JointKind::six_axis) {
        const Drive& drive = set_.drives[index % 6];
        const Mask is_used = index < 6 ? drive.is_locked() : hn::Not(drive.is_locked());
        gauge.axis = select(is_used, gauge.axis, wide(Vec3(0)));
        gauge.impulse = hn::IfThenElseZero(is_used, gauge.impulse);
        gauge.position -= hn::IfThenElseZero(drive.is_locked(), drive.least);
      }
      Row& row = set_.rows[index];
      if (Set::is_angular(index)) {
        row.set_angular(sides_, gauge.axis);
      } else {
        row.set_linear(sides_, gauge.axis, lever_a, stance.b.lever);
      }
      row.impulse = gauge.impulse;
      if constexpr (!is_ball) {
        axes_[index] = gauge.axis;
      }
      if (index < layout.locked) {
        // Without the bend, each sub-step would cut a corner, and a pendulum would lose its swing.
        row.target = gauge.bend * wide(-tuning.substep / 2) -
                     clamp(gauge.position * wide(tuning.joint.bias_rate),
                           wide(-Tuning::pull_in_speed), wide(Tuning::pull_in_speed));
      } else {
        set_.drives[index - layout.locked].position = gauge.position;
        set_.drives[index - layout.locked].bend = gauge.bend;
      }
    }
    set_.factorise(sides_, negligible_);
  }

  HWY_INLINE void solve(const Tuning& tuning, bool pushes, Twists& velocities) {
    set_.solve_locked(velocities, tuning, pushes);
    if constexpr (!is_ball) {
      set_.solve_free(velocities, tuning, pushes);
      Twist sum{wide(Vec3(0)), wide(Vec3(0))};
      HWY_UNROLL(6)
      for (size_t row = 0; row < Set::count; ++row) {
        (Set::is_angular(row) ? sum.angular : sum.linear) += axes_[row] * set_.rows[row].impulse;
      }
      impulse_ = sum.linear;
      if constexpr (has_axes) {
        turning_.impulse = sum.angular;
        turning_.total += pushes ? wide(Vec3(0)) : sum.angular;
      }
    }
    if (!pushes) {
      total_ += impulse();
    }
  }

 private:
  template <bool is_needed, typename T, int tag>
  using Maybe = std::conditional_t<is_needed, T, std::integral_constant<int, tag>>;

  Set set_;
  Sides sides_;

  /// What all the sub-steps so far have applied to B.
  WideVec3 total_;

  /// A response that is only rounding.
  Wide negligible_;

  /// The strain from a unit of tension, for a sub-step of a second.
  Wide flex_;

  [[no_unique_address]] Maybe<has_axes, Turning, 0> turning_;
  [[no_unique_address]] Maybe<!is_ball, WideVec3, 1> impulse_;
  [[no_unique_address]] Maybe<!is_ball, std::array<WideVec3, Set::count>, 2> axes_;
};

template <JointKind kind>
void run_block(const Solving& solving, Pass pass, uint32_t substep, const Block& block) {
  const bool is_streamed = solving.group.is_streamed();
  if (is_streamed && (pass == Pass::prepare || pass == Pass::store_impulses) &&
      &block != &solving.group.blocks.back() && (&block)[1].is_joint) {
    for (const uint32_t item : (&block)[1].items) {
      __builtin_prefetch(&solving.state.joints[item]);
    }
  }
  for (uint32_t lane = 0; lane < block.count; lane += lane_count) {
    const Part part{solving, block, lane};
    auto& rows = part.rows<JointRows<kind>>();
    if (is_streamed) {
      rows.fetch_next(pass);
    }
    run_rows(rows, part, pass, substep);
  }
}

struct Kernel {
  void (*run)(const Solving&, Pass, uint32_t, const Block&);
  size_t lines;
};

template <JointKind kind>
constexpr Kernel kernel{run_block<kind>, lines_for<JointRows<kind>>};

/// By `JointKind`. Welds never reach the solver.
constexpr std::array kernels{kernel<JointKind::ball>,     Kernel{},
                             kernel<JointKind::hinge>,    kernel<JointKind::slider>,
                             kernel<JointKind::distance>, kernel<JointKind::cone_twist>,
                             kernel<JointKind::six_axis>};

void run_joint_pass(const Solving& solving, Pass pass, uint32_t substep, uint32_t index) {
  const Block& block = solving.group.blocks[index];
  kernels[static_cast<size_t>(block.joint_kind)].run(solving, pass, substep, block);
}

}  // namespace
}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace apsis::physics {

HWY_EXPORT(run_joint_pass);

void run_joint_pass(const Solving& solving, Pass pass, uint32_t substep, uint32_t block) {
  if (pass == Pass::bounce) {
    return;
  }
  if (solving.group.blocks[block].joint_kind == JointKind::tyre) {
    run_tyre_pass(solving, pass, substep, block);
  } else {
    HWY_DYNAMIC_DISPATCH(run_joint_pass)(solving, pass, substep, block);
  }
}

size_t joint_block_lines(JointKind kind) {
  return kind == JointKind::tyre ? tyre_block_lines()
                                 : HWY_NAMESPACE::kernels[static_cast<size_t>(kind)].lines;
}

}  // namespace apsis::physics
#endif
