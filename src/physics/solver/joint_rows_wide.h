// The rows of a joint, and how they are solved together. Locked rows come first and are solved
// exactly, by an LDLᵀ factorisation. Each free row then moves only what those leave free.
#if defined(APSIS_PHYSICS_SOLVER_JOINT_ROWS_WIDE_H) == defined(HWY_TARGET_TOGGLE)
#ifdef APSIS_PHYSICS_SOLVER_JOINT_ROWS_WIDE_H
#undef APSIS_PHYSICS_SOLVER_JOINT_ROWS_WIDE_H
#else
#define APSIS_PHYSICS_SOLVER_JOINT_ROWS_WIDE_H
#endif

#include "physics/solver/joint_drive_wide.h"

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {

struct Row {
  /// Acts along `axis` at the point that each lever leads to.
  HWY_INLINE void set_linear(const Sides& sides, const WideVec3& axis, const WideVec3& lever_a,
                             const WideVec3& lever_b) {
    const WideVec3 torque_a = cross(axis, lever_a);
    const WideVec3 torque_b = cross(lever_b, axis);
    jacobian = {{sides.a.mobility.scale_force(-axis), sides.a.mobility.scale_torque(torque_a)},
                {sides.b.mobility.scale_force(axis), sides.b.mobility.scale_torque(torque_b)}};
    speed = dot(sides.b.velocity.linear - sides.a.velocity.linear, axis) +
            dot(sides.a.velocity.angular, torque_a) + dot(sides.b.velocity.angular, torque_b);
  }

  /// Leaves the linear halves unset.
  HWY_INLINE void set_angular(const Sides& sides, const WideVec3& axis) {
    jacobian.a.angular = sides.a.mobility.scale_torque(-axis);
    jacobian.b.angular = sides.b.mobility.scale_torque(axis);
    speed = dot(sides.b.velocity.angular - sides.a.velocity.angular, axis);
  }

  HWY_INLINE Halves angular() const { return {jacobian.a.angular, jacobian.b.angular}; }

  HWY_INLINE Wide times(const Twists& twists, bool is_angular) const {
    return is_angular ? dot_angular(angular(), twists) : dot(jacobian, twists);
  }

  HWY_INLINE void push(Twists& velocities, Wide amount, bool is_angular) const {
    if (is_angular) {
      apply_angular(velocities, angular(), amount);
    } else {
      apply(velocities, jacobian, amount);
    }
  }

  Twists jacobian;

  /// What the velocities at the start of the step give along it.
  Wide speed;

  /// If it is locked, the speed that removes its error and follows the curve of the bodies'
  /// turning.
  Wide target;
  Wide impulse;
};

/// Roughly the inverses of a body's mass and inertia.
struct Lightness {
  HWY_INLINE explicit Lightness(const Mobility& mobility) {
    const WideVec3 probe = wide(Vec3(0.48F, 0.6F, 0.64F));
    const Twist row{mobility.scale_force(probe), mobility.scale_torque(probe)};
    linear = dot(row.linear, row.linear);
    angular = dot(row.angular, row.angular);
  }

  Wide linear;
  Wide angular;
};

/// Whether a body can be moved and turned in every direction.
static HWY_NOINLINE HWY_MAYBE_UNUSED Mask is_unhindered(const Mobility& mobility) {
  const auto spans = [](const WideVec3& x, const WideVec3& y, const WideVec3& z) HWY_ATTR {
    const Wide scale = inverse_or_zero(hn::Sqrt(dot(x, x) + dot(y, y) + dot(z, z)));
    return hn::Abs(dot(cross(x * scale, y * scale), z * scale)) > wide(1e-6F);
  };
  const WideAxes unit{wide(Vec3(1, 0, 0)), wide(Vec3(0, 1, 0)), wide(Vec3(0, 0, 1))};
  return hn::And(spans(mobility.scale_force(unit.x), mobility.scale_force(unit.y),
                       mobility.scale_force(unit.z)),
                 spans(mobility.scale_torque(unit.x), mobility.scale_torque(unit.y),
                       mobility.scale_torque(unit.z)));
}

/// The mass along a row whose response is `whole` alone and `left` once earlier rows hold. Almost
/// nothing is left of a row that only repeats a lock on the bodies, which must be dropped; but also
/// of one on a small body at the end of a long arm, which must not.
HWY_INLINE Wide mass_of_row(Wide left, Wide whole, Wide negligible, const Sides& sides) {
  const Wide mass = inverse_or_zero(greater(left, whole * wide(1e-6F)));
  const Mask is_slight = hn::And(negligible > left, whole > wide(0));
  if (!any(is_slight)) {
    return mass;
  }
  const Mask is_real = hn::Or(is_unhindered(sides.a.mobility), is_unhindered(sides.b.mobility));
  return hn::IfThenZeroElse(hn::AndNot(is_real, is_slight), mass);
}

/// `angular_rows` has a bit for each row that only turns the bodies.
template <size_t locked, size_t free, uint32_t angular_rows>
struct RowSet {
  static constexpr size_t count = locked + free;

  static constexpr bool is_angular(size_t row) { return (angular_rows >> row & 1U) != 0; }
  static constexpr size_t entry(size_t i, size_t j) { return i * (i + 1) / 2 + j; }

  HWY_INLINE void factorise(const Sides& sides, Wide negligible) {
    std::array<Wide, count*(count + 1) / 2> scaled;

    // Bounds on the rounding in what is left of each row.
    std::array<Wide, count> doubts;
    HWY_UNROLL(6)
    for (size_t row = 0; row < count; ++row) {
      const Wide whole = rows[row].times(rows[row].jacobian, is_angular(row));
      HWY_UNROLL(6)
      for (size_t column = 0; column <= row; ++column) {
        Wide value = column == row ? whole
                                   : rows[row].times(rows[column].jacobian,
                                                     is_angular(row) || is_angular(column));
        for (size_t earlier = 0; earlier < std::min(column, locked); ++earlier) {
          value -= scaled[entry(row, earlier)] * factors[entry(column, earlier)];
        }
        scaled[entry(row, column)] = value;
        if (column == row) {
          doubts[row] = whole * wide(3e-6F);
          for (size_t earlier = 0; earlier < std::min(row, locked); ++earlier) {
            doubts[row] +=
                doubts[earlier] * factors[entry(row, earlier)] * factors[entry(row, earlier)];
          }
          factors[entry(row, row)] = mass_of_row(value, whole, doubts[row] + negligible, sides);
        } else {
          factors[entry(row, column)] =
              column < locked ? value * factors[entry(column, column)] : value;
        }
      }
    }
    for (size_t row = locked; row < count; ++row) {
      drives[row - locked].mass = factors[entry(row, row)];
      drives[row - locked].response = inverse_or_zero(factors[entry(row, row)]);
    }
  }

  HWY_INLINE Mask has_dropped_row() const {
    Mask dropped = hn::FirstN(Tag(), 0);
    for (size_t row = 0; row < locked; ++row) {
      dropped = hn::Or(dropped, factors[entry(row, row)] == wide(0));
    }
    return dropped;
  }

  HWY_INLINE void warm_start(Twists& velocities) const {
    HWY_UNROLL(6)
    for (size_t row = 0; row < count; ++row) {
      rows[row].push(velocities, rows[row].impulse, is_angular(row));
    }
  }

  /// With `pushes` the locked rows seek their targets, softly; without, they only stop moving.
  HWY_INLINE void solve_locked(Twists& velocities, const Tuning& tuning, bool pushes) {
    std::array<Wide, locked> values;
    HWY_UNROLL(6)
    for (size_t row = 0; row < locked; ++row) {
      values[row] = (pushes ? rows[row].target : wide(0)) - speed_of(row, velocities);
      for (size_t earlier = 0; earlier < row; ++earlier) {
        values[row] -= factors[entry(row, earlier)] * values[earlier];
      }
    }
    const Wide scale = wide(pushes ? tuning.joint.mass_scale : 1);
    const Wide leak = wide(pushes ? 1 / tuning.joint.mass_scale - 1 : 0);
    HWY_UNROLL(6)
    for (size_t left = locked; left > 0; --left) {
      const size_t row = left - 1;
      values[row] *= factors[entry(row, row)];
      // They do not give way under the reaction to a free row, which a light arm would magnify.
      for (size_t later = locked; later < count; ++later) {
        values[row] -= factors[entry(later, row)] * rows[later].impulse * leak;
      }
      for (size_t later = row + 1; later < locked; ++later) {
        values[row] -= factors[entry(later, row)] * values[later];
      }
      set_impulse(row, (rows[row].impulse + values[row]) * scale, velocities);
    }
  }

  HWY_INLINE void solve_free(Twists& velocities, const Tuning& tuning, bool pushes) {
    std::array<Wide, count> changes;
    for (size_t row = locked; row < count; ++row) {
      const Drive& drive = drives[row - locked];
      Wide speed = speed_of(row, velocities) - drive.response * rows[row].impulse;
      for (size_t earlier = locked; earlier < row; ++earlier) {
        speed += factors[entry(row, earlier)] * changes[earlier];
      }
      changes[row] = drive.solve(speed, tuning, pushes) - rows[row].impulse;
    }
    HWY_UNROLL(6)
    for (size_t left = count; left > 0; --left) {
      const size_t row = left - 1;
      if (row < locked) {
        changes[row] = wide(0);
        for (size_t later = row + 1; later < count; ++later) {
          changes[row] -= factors[entry(later, row)] * changes[later];
        }
      }
      set_impulse(row, rows[row].impulse + changes[row], velocities);
    }
  }

  std::array<Row, count> rows;

  /// The rows' responses to each other. The inverse of D is on the diagonal and L is in the locked
  /// rows' columns; the rest is the Schur complement.
  std::array<Wide, count*(count + 1) / 2> factors;
  std::array<Drive, free> drives;

 private:
  HWY_INLINE Wide speed_of(size_t row, const Twists& velocities) const {
    return rows[row].speed + rows[row].times(velocities, is_angular(row));
  }

  HWY_INLINE void set_impulse(size_t row, Wide impulse, Twists& velocities) {
    rows[row].push(velocities, impulse - rows[row].impulse, is_angular(row));
    rows[row].impulse = impulse;
  }
};

/// Takes the rows of joints or of tyres through one pass.
template <typename Rows>
HWY_INLINE void run_rows(Rows& rows, const Part& part, Pass pass, uint32_t substep) {
  if (pass == Pass::store_impulses) {
    rows.store(part);
    return;
  }
  const Twist still{wide(Vec3(0)), wide(Vec3(0))};
  const bool is_first = pass == Pass::prepare;
  Twists velocities = is_first ? Twists{still, still} : part.velocities();
  if (is_first) {
    rows.load(part);
  }
  if (is_first || pass == Pass::relax) {
    rows.make_rows(part, velocities, is_first ? 0 : substep + 1);
  }
  if (is_first) {
    return;
  }
  if (pass == Pass::warm_start) {
    rows.warm_start(velocities);
  } else {
    rows.solve(part.solving.tuning, pass == Pass::solve, velocities);
  }
  part.set_velocities(velocities);
}

}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
