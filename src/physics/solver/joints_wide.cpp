// The solver's passes over joints. Every kind is a list of rows, made afresh after each sub-step.
// A joint's rows are solved together, exactly, by an LDLᵀ factorisation.

#include "physics/solver/passes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/joints_wide.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/rows_wide.h"

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {
namespace {

struct Row {
  Twists jacobian;

  /// What the velocities at the start of the step give along it.
  Wide speed;

  /// The speed that removes its error, and follows the curve of the bodies' turning.
  Wide target;
  Wide impulse;
};

/// One of a joint's bodies as the step began.
struct Side {
  Mobility mobility;
  Twist velocity;

  /// From its centre to the joint, in the world's axes.
  WideVec3 lever;
};

/// One of a joint's bodies part of the way through the step.
struct Placement {
  HWY_INLINE Placement(const Side& side, const Twist& travel, const Twist& velocity, Wide substep,
                       Wide seconds) {
    const Twist moved = side.mobility.unscale(travel);
    swerve = moved.linear * substep;
    lever =
        rotate(rotation_by(side.velocity.angular * seconds + moved.angular * substep), side.lever);
    const WideVec3 spin = side.velocity.angular + side.mobility.unscale(velocity).angular;
    curve = cross(spin, cross(spin, lever));
  }

  /// How far its centre has strayed from a straight line.
  WideVec3 swerve;
  WideVec3 lever;

  /// The centripetal acceleration of the joint's point.
  WideVec3 curve;
};

constexpr size_t row_count = 3;

struct JointRows {
  std::array<Row, row_count> rows;

  /// The factors of the rows' responses to each other: L below its diagonal, and D's inverse on it.
  std::array<Wide, row_count*(row_count + 1) / 2> factors;

  Side a;
  Side b;

  /// From A's centre to B's as the step began.
  WideVec3 offset;
};

constexpr size_t entry(size_t row, size_t column) {
  return row * (row + 1) / 2 + column;
}

HWY_INLINE void factorise(JointRows& joint) {
  for (size_t row = 0; row < row_count; ++row) {
    std::array<Wide, row_count> scaled;
    Wide diagonal = dot(joint.rows[row].jacobian, joint.rows[row].jacobian);
    const Wide least = diagonal * wide(1e-6F);
    for (size_t column = 0; column < row; ++column) {
      scaled[column] = dot(joint.rows[row].jacobian, joint.rows[column].jacobian);
      for (size_t earlier = 0; earlier < column; ++earlier) {
        scaled[column] -= scaled[earlier] * joint.factors[entry(column, earlier)];
      }
      joint.factors[entry(row, column)] = scaled[column] * joint.factors[entry(column, column)];
      diagonal -= scaled[column] * joint.factors[entry(row, column)];
    }
    joint.factors[entry(row, row)] = inverse_or_zero(greater(diagonal, least));
  }
}

HWY_INLINE void make_rows(JointRows& joint, const Tuning& tuning, const Twists& travels,
                          const Twists& velocities, uint32_t substeps_done) {
  const Wide substep = wide(tuning.substep);
  const Wide seconds = wide(tuning.substep * static_cast<float>(substeps_done));
  const Placement a(joint.a, travels.a, velocities.a, substep, seconds);
  const Placement b(joint.b, travels.b, velocities.b, substep, seconds);
  const WideVec3 relative = joint.b.velocity.linear - joint.a.velocity.linear;
  const WideVec3 error =
      (joint.offset + (b.lever - a.lever)) + (relative * seconds + (b.swerve - a.swerve));
  // Without the curve, each sub-step would cut a corner, and a pendulum would lose its swing.
  const WideVec3 target =
      (a.curve - b.curve) * (substep * wide(0.5F)) - error * wide(tuning.joint.bias_rate);

  const std::array axes{wide(Vec3(1, 0, 0)), wide(Vec3(0, 1, 0)), wide(Vec3(0, 0, 1))};
  for (size_t index = 0; index < row_count; ++index) {
    const WideVec3& axis = axes[index];
    const WideVec3 torque_a = cross(axis, a.lever);
    const WideVec3 torque_b = cross(b.lever, axis);
    Row& row = joint.rows[index];
    row.jacobian = {{joint.a.mobility.scale_force(-axis), joint.a.mobility.scale_torque(torque_a)},
                    {joint.b.mobility.scale_force(axis), joint.b.mobility.scale_torque(torque_b)}};
    row.speed = dot(relative, axis) + dot(joint.a.velocity.angular, torque_a) +
                dot(joint.b.velocity.angular, torque_b);
    row.target = dot(target, axis);
  }
  factorise(joint);
}

HWY_INLINE Records<Joint> joints_of(const Part& part) {
  return {part.solving.state.joints.data(), &part.block.items[part.lane]};
}

HWY_INLINE void prepare(JointRows& joint, const Part& part) {
  const Records<Joint> joints = joints_of(part);
  const Mover a(part.bodies_a());
  const Mover b(part.bodies_b());
  joint.a = {a.mobility, a.velocity,
             to_outer(a.axes, joints.gather(offsetof(Joint, anchor_a)).xyz)};
  joint.b = {b.mobility, b.velocity,
             to_outer(b.axes, joints.gather(offsetof(Joint, anchor_b)).xyz)};
  std::array<std::array<float, lane_count>, 3> offsets;
  for (size_t lane = 0; lane < lane_count; ++lane) {
    const Vec3 offset(part.bodies_b()[lane].center - part.bodies_a()[lane].center);
    for (int axis = 0; axis < 3; ++axis) {
      offsets[axis][lane] = offset[axis];
    }
  }
  joint.offset = {hn::LoadU(Tag(), offsets[0].data()), hn::LoadU(Tag(), offsets[1].data()),
                  hn::LoadU(Tag(), offsets[2].data())};
  const WideVec3 impulses = joints.gather(offsetof(Joint, impulses)).xyz;
  joint.rows[0].impulse = impulses.x;
  joint.rows[1].impulse = impulses.y;
  joint.rows[2].impulse = impulses.z;
  const Twist none{wide(Vec3(0)), wide(Vec3(0))};
  make_rows(joint, part.solving.tuning, {none, none}, {none, none}, 0);
}

/// With `is_soft` the rows seek their targets; without, they only stop moving.
template <bool is_soft>
HWY_INLINE void solve(JointRows& joint, const Tuning& tuning, Twists& velocities) {
  std::array<Wide, row_count> values;
  for (size_t index = 0; index < row_count; ++index) {
    const Row& row = joint.rows[index];
    values[index] = (is_soft ? row.target : wide(0)) - (row.speed + dot(row.jacobian, velocities));
    for (size_t earlier = 0; earlier < index; ++earlier) {
      values[index] -= joint.factors[entry(index, earlier)] * values[earlier];
    }
  }
  for (size_t index = row_count; index-- > 0;) {
    values[index] *= joint.factors[entry(index, index)];
    for (size_t later = index + 1; later < row_count; ++later) {
      values[index] -= joint.factors[entry(later, index)] * values[later];
    }
    Row& row = joint.rows[index];
    const Wide rigid = row.impulse + values[index];
    const Wide next = is_soft ? rigid * wide(tuning.joint.mass_scale) : rigid;
    apply(velocities, row.jacobian, next - row.impulse);
    row.impulse = next;
  }
}

HWY_INLINE void run_pass(JointRows& joint, const Part& part, Pass pass, uint32_t substep) {
  const Tuning& tuning = part.solving.tuning;
  Twists velocities = part.velocities();
  if (pass == Pass::warm_start) {
    for (const Row& row : joint.rows) {
      apply(velocities, row.jacobian, row.impulse);
    }
  } else if (pass == Pass::solve) {
    solve<true>(joint, tuning, velocities);
  } else {
    make_rows(joint, tuning, part.read(part.solving.travels), velocities, substep + 1);
    solve<false>(joint, tuning, velocities);
  }
  part.set_velocities(velocities);
}

void run_joint_pass(const Solving& solving, Pass pass, uint32_t substep, uint32_t index) {
  const Block& block = solving.group.blocks[index];
  for (uint32_t lane = 0; lane < block.count; lane += lane_count) {
    const Part part{solving, block, lane};
    auto& joint = part.rows<JointRows>();
    if (pass == Pass::prepare) {
      prepare(joint, part);
    } else if (pass == Pass::store_impulses) {
      const WideVec3 impulses{joint.rows[0].impulse, joint.rows[1].impulse, joint.rows[2].impulse};
      joints_of(part).scatter(offsetof(Joint, impulses), {squash(impulses), wide(0)});
    } else if (pass != Pass::bounce) {
      run_pass(joint, part, pass, substep);
    }
  }
}

}  // namespace
}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace apsis::physics {

HWY_EXPORT(run_joint_pass);

void run_joint_pass(const Solving& solving, Pass pass, uint32_t substep, uint32_t block) {
  HWY_DYNAMIC_DISPATCH(run_joint_pass)(solving, pass, substep, block);
}

size_t joint_block_lines(JointKind /*kind*/) {
  return HWY_NAMESPACE::lines_for<HWY_NAMESPACE::JointRows>;
}

}  // namespace apsis::physics
#endif
