// The solver's passes over contacts. A point that is not in use is so far away that it takes no
// impulse, so a lane's results do not depend on how many points its neighbours have.

#include "physics/solver/impacts.h"
#include "physics/solver/passes.h"
#include "physics/state/prefetch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/contacts_wide.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/contact_rows_wide.h"

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {
namespace {

/// The rows along the normal during one pass. They are solved against each other as plain numbers,
/// and the bodies are pushed once at the end.
template <size_t count>
class NormalSolve {
 public:
  using Values = std::array<Wide, count>;

  HWY_INLINE NormalSolve(const ContactRows& rows, const Twists& velocities, Wide time)
      : rows_(rows) {
    const Wide linear = dot_linear(rows.normal, velocities) + rows.acceleration * time;
    HWY_UNROLL(4)
    for (size_t index = 0; index < count; ++index) {
      const ContactRows::Point& point = rows.points[index];
      speeds_[index] = linear + point.speed + dot_angular(point.angular, velocities);
    }
  }

  /// Takes each point in turn to the speed `target`, with `impulse` so far, unless that would pull.
  /// `scale` softens it. A hard blow goes round until it has settled, or a flat landing would spin.
  HWY_INLINE void solve(Values& impulses, const Values& targets, const Values& scales,
                        Wide tolerance) {
    constexpr int most_sweeps = 24;
    const Values before = impulses;
    Mask unsettled = hn::FirstN(Tag(), lane_count);
    for (int sweep = 0; sweep < (count > 1 ? most_sweeps : 1) && any(unsettled); ++sweep) {
      Mask changed = hn::FirstN(Tag(), 0);
      HWY_UNROLL(4)
      for (size_t index = 0; index < count; ++index) {
        const Wide mass = rows_.points[index].mass;
        const Wide wanted =
            (before[index] + mass * (targets[index] - speeds_[index])) * scales[index];
        const Wide next = hn::IfThenElse(unsettled, greater(wanted, wide(0)), impulses[index]);
        const Wide change = next - impulses[index];
        impulses[index] = next;
        changed = hn::Or(changed, hn::Abs(change) > mass * tolerance);
        spread(index, change);
      }
      unsettled = changed;
      tolerance *= wide(2);
    }
    for (size_t index = 0; index < count; ++index) {
      changes_[index] = impulses[index] - before[index];
    }
  }

  HWY_INLINE void finish(Twists& velocities) const {
    Wide total = wide(0);
    HWY_UNROLL(4)
    for (size_t index = 0; index < count; ++index) {
      apply_angular(velocities, rows_.points[index].angular, changes_[index]);
      total += changes_[index];
    }
    apply_linear(velocities, rows_.normal, total);
  }

 private:
  HWY_INLINE void spread(size_t index, Wide change) {
    HWY_UNROLL(4)
    for (size_t other = 0; other < count; ++other) {
      if (other != index) {
        speeds_[other] +=
            change * rows_.points[std::max(index, other)].coupling[std::min(index, other)];
      }
    }
  }

  const ContactRows& rows_;

  /// Each leaves out the effect of the point's own change.
  std::array<Wide, count> speeds_;
  std::array<Wide, count> changes_;
};

template <size_t count>
HWY_INLINE void warm_start(const ContactRows& rows, Twists& velocities) {
  Wide total = wide(0);
  for (size_t index = 0; index < count; ++index) {
    apply_angular(velocities, rows.points[index].angular, rows.points[index].impulse);
    total += rows.points[index].impulse;
  }
  apply_linear(velocities, rows.normal, total);
  for (const ContactRows::Tangent& tangent : rows.tangents) {
    apply(velocities, tangent.row, tangent.impulse);
  }
  if (count > 1 || rows.rolls) {
    apply_angular(velocities, rows.twist, rows.twist_impulse);
  }
  if (rows.rolls) {
    for (const ContactRows::Rolling& rolling : rows.rollings) {
      apply_angular(velocities, rolling.row, rolling.impulse);
    }
  }
}

/// A gap may close in this sub-step but no more. With `pushes_out`, a soft spring undoes an
/// overlap.
template <size_t count, bool pushes_out>
HWY_INLINE void solve_normals(ContactRows& rows, const Tuning& tuning, Wide time,
                              Twists& velocities) {
  std::array<Wide, count> impulses;
  std::array<Wide, count> targets;
  std::array<Wide, count> scales;
  for (size_t index = 0; index < count; ++index) {
    const ContactRows::Point& point = rows.points[index];
    const Mask is_gap = point.separation > wide(0);
    const Wide rate =
        hn::IfThenElse(is_gap, wide(1 / tuning.substep), pushes_out ? rows.bias_rate : wide(0));
    impulses[index] = point.impulse;
    targets[index] = lesser(hn::Neg(point.separation) * rate, wide(Tuning::push_out_speed));
    scales[index] = pushes_out ? hn::IfThenElse(is_gap, wide(1), rows.mass_scale) : wide(1);
  }
  NormalSolve<count> normals(rows, velocities, time);
  normals.solve(impulses, targets, scales, wide(Tuning::settled_speed));
  normals.finish(velocities);
  for (size_t index = 0; index < count; ++index) {
    rows.points[index].impulse = impulses[index];
  }
}

/// What shortens a pair of impulses to `limit`, if they are longer.
HWY_INLINE Wide scale_within(Wide first, Wide second, Wide limit) {
  const Wide size = hn::Sqrt(first * first + second * second);
  return limit / greater(greater(size, limit), wide(1e-30F));
}

HWY_INLINE void solve_rolling(ContactRows& rows, Wide limit, Twists& velocities) {
  std::array<Wide, 2> wanted;
  for (size_t index = 0; index < 2; ++index) {
    const ContactRows::Rolling& rolling = rows.rollings[index];
    wanted[index] = rolling.impulse -
                    rows.rolling_mass * (rolling.speed + dot_angular(rolling.row, velocities));
  }
  const Wide scale = scale_within(wanted[0], wanted[1], limit);
  for (size_t index = 0; index < 2; ++index) {
    ContactRows::Rolling& rolling = rows.rollings[index];
    apply_angular(velocities, rolling.row, wanted[index] * scale - rolling.impulse);
    rolling.impulse = wanted[index] * scale;
  }
}

HWY_INLINE void solve_sliding(ContactRows& rows, Wide limit, Wide time, Twists& velocities) {
  auto& [first, second] = rows.tangents;
  const Wide first_slip = first.speed + first.acceleration * time + dot(first.row, velocities);
  const Wide second_slip = second.speed + second.acceleration * time + dot(second.row, velocities);
  const Wide first_stuck = first.impulse - first.mass * first_slip - rows.cross_mass * second_slip;
  const Wide second_stuck =
      second.impulse - second.mass * second_slip - rows.cross_mass * first_slip;
  const Mask sticks = first_stuck * first_stuck + second_stuck * second_stuck <= limit * limit;

  const Wide first_sliding = first.impulse - rows.sliding_mass * first_slip;
  const Wide second_sliding = second.impulse - rows.sliding_mass * second_slip;
  const Wide scale = scale_within(first_sliding, second_sliding, limit);

  const Wide first_next = hn::IfThenElse(sticks, first_stuck, first_sliding * scale);
  const Wide second_next = hn::IfThenElse(sticks, second_stuck, second_sliding * scale);
  apply(velocities, first.row, first_next - first.impulse);
  apply(velocities, second.row, second_next - second.impulse);
  first.impulse = first_next;
  second.impulse = second_next;
}

template <size_t count>
HWY_INLINE void update_separations(ContactRows& rows, const Part& part, uint32_t substeps_done) {
  const Twists travels = part.read(part.solving.travels);
  const float seconds = part.solving.tuning.substep * static_cast<float>(substeps_done);
  const Wide linear = dot_linear(rows.normal, travels);
  const Wide gained = rows.acceleration * wide(seconds / 2);
  for (size_t index = 0; index < count; ++index) {
    ContactRows::Point& point = rows.points[index];
    point.separation =
        point.first_separation + (point.speed + gained) * wide(seconds) +
        (linear + dot_angular(point.angular, travels)) * wide(part.solving.tuning.substep);
  }
}

template <size_t count>
HWY_INLINE void relax(ContactRows& rows, const Tuning& tuning, Wide time, Twists& velocities) {
  solve_normals<count, false>(rows, tuning, time, velocities);
  Wide load = wide(0);
  for (size_t index = 0; index < count; ++index) {
    load += rows.points[index].impulse;
  }
  rows.pushed += load;
  if (rows.rolls) {
    solve_rolling(rows, rows.rolling_arm * load, velocities);
  }
  if (count > 1 || rows.rolls) {
    Wide limit = wide(0);
    for (size_t index = 0; index < count; ++index) {
      limit += rows.points[index].impulse * rows.points[index].lever;
    }
    limit = limit * rows.friction + (rows.rolls ? rows.rolling_arm * load : wide(0));
    const Wide slip = rows.twist_speed + dot_angular(rows.twist, velocities);
    const Wide next = clamp(rows.twist_impulse - rows.twist_mass * slip, hn::Neg(limit), limit);
    apply_angular(velocities, rows.twist, next - rows.twist_impulse);
    rows.twist_impulse = next;
  }
  solve_sliding(rows, rows.friction * load, time, velocities);
}

/// Sends apart the points that met, at a part of the speed at which they did.
template <size_t count>
HWY_INLINE void bounce(ContactRows& rows, const Part& part) {
  const Records<Contact> contacts = contacts_of(part);
  const Wide restitution = contacts.gather(offsetof(Contact, center)).w;
  const Mask bounces = hn::And(restitution > wide(0), rows.pushed > wide(0));
  if (!any(bounces)) {
    return;
  }
  const WideVec3 gravity_a = part.bodies_a().gather(offsetof(Body, gravity)).xyz;
  const WideVec3 gravity_b = part.bodies_b().gather(offsetof(Body, gravity)).xyz;
  const WideVec3 normal = cross(rows.tangent_directions[0], rows.tangent_directions[1]);
  const Wide pull = dot(gravity_a - gravity_b, normal);
  // A bounce that gravity would end within a few steps is only jitter.
  const Wide gravity = greater(length(gravity_a), length(gravity_b));
  const Wide slowest =
      wide(0.001F) + gravity * wide(3 * static_cast<float>(part.solving.state.step_seconds));

  std::array<Wide, count> impulses;
  std::array<Wide, count> targets;
  std::array<Wide, count> scales;
  for (size_t index = 0; index < count; ++index) {
    const ContactRows::Point& point = rows.points[index];
    const Wide fall = point.first_separation - point.separation;
    const Wide speed =
        hn::Sqrt(greater(point.speed * point.speed + wide(2) * pull * fall, wide(0)));
    const Mask met =
        hn::And(hn::Neg(point.speed) > slowest, point.separation < wide(Tuning::touching));
    targets[index] =
        hn::IfThenElse(hn::And(bounces, met), speed * restitution, wide(-Contact::unused));
    impulses[index] = wide(0);
    scales[index] = wide(1);
  }
  Twists velocities = part.velocities();
  NormalSolve<count> normals(rows, velocities,
                             wide(static_cast<float>(part.solving.state.step_seconds)));
  normals.solve(impulses, targets, scales, wide(1e-6F));
  normals.finish(velocities);
  part.set_velocities(velocities);
  for (const Wide impulse : impulses) {
    rows.pushed += impulse;
  }
}

template <size_t count>
HWY_INLINE void store_impulses(const ContactRows& rows, const Part& part, uint32_t block) {
  WidePerPoint impulses{wide(0), wide(0), wide(0), wide(0)};
  Wide fastest = wide(0);
  Wide nearest = wide(Contact::unused);
  for (size_t index = 0; index < count; ++index) {
    const ContactRows::Point& point = rows.points[index];
    impulses[index] = squash(point.impulse);
    nearest = lesser(nearest, point.separation);
    fastest = greater(fastest, hn::IfThenElseZero(point.separation < wide(Tuning::touching),
                                                  hn::Neg(point.speed)));
  }
  const Mask strikes = hn::And(fastest > wide(Tuning::impact_speed), rows.pushed > wide(0));
  const uint32_t* const items = &part.block.items[part.lane];
  for_each_lane(strikes, part.count(), [&](size_t lane) {
    prefetch(part.solving.state.contact_ties[items[lane]]);
    prefetch(part.bodies_a()[lane]);
    prefetch(part.bodies_b()[lane]);
  });
  const Records<Contact> contacts = contacts_of(part);
  contacts.scatter(offsetof(Contact, impulses),
                   {{impulses[0], impulses[1], impulses[2]}, impulses[3]});
  const WideVec3 friction = rows.tangent_directions[0] * rows.tangents[0].impulse +
                            rows.tangent_directions[1] * rows.tangents[1].impulse;
  contacts.scatter(offsetof(Contact, friction_impulse),
                   {squash(friction), squash(rows.twist_impulse)});

  // They must part by more than it took to touch, or a body at rest would flicker.
  const Mask touched = rows.pushed_before >= wide(0);
  const Wide reach = hn::IfThenElse(touched, wide(Tuning::touching), wide(Tuning::touching / 4));
  const Mask touches = hn::Or(rows.pushed > wide(0), nearest < reach);
  const WideVec3 rolling = rows.rolls ? WideVec3{squash(rows.rollings[0].impulse),
                                                 squash(rows.rollings[1].impulse), rows.rolling_arm}
                                      : wide(Vec3(0));
  contacts.scatter(offsetof(Contact, rolling_impulse),
                   {rolling, hn::IfThenElse(touches, squash(rows.pushed), wide(Contact::apart))});

  LinkOutput& output = part.solving.outputs.of_links[block];
  for_each_lane(hn::Xor(touched, touches), part.count(),
                [&](size_t lane) { output.toggled.push_back(items[lane]); });
  const auto speeds = to_array(fastest);
  for_each_lane(strikes, part.count(), [&](size_t lane) {
    report_impact(part.solving.state, items[lane], speeds[lane], output.impacts);
  });
}

template <size_t count>
HWY_INLINE void run_pass(ContactRows& rows, const Part& part, Pass pass, uint32_t substep,
                         uint32_t block) {
  const Wide time = wide((static_cast<float>(substep) + 0.5F) * part.solving.tuning.substep);
  if (pass == Pass::solve) {
    Twists velocities = part.velocities();
    solve_normals<count, true>(rows, part.solving.tuning, time, velocities);
    part.set_velocities(velocities);
  } else if (pass == Pass::relax) {
    update_separations<count>(rows, part, substep + 1);
    Twists velocities = part.velocities();
    relax<count>(rows, part.solving.tuning, time, velocities);
    part.set_velocities(velocities);
  } else if (pass == Pass::warm_start) {
    Twists velocities = part.velocities();
    warm_start<count>(rows, velocities);
    part.set_velocities(velocities);
  } else if (pass == Pass::bounce) {
    bounce<count>(rows, part);
  } else {
    store_impulses<count>(rows, part, block);
  }
}

/// Starts to fetch what a pass needs of the rows that follow these, which mostly have as many
/// points.
HWY_INLINE void fetch_next(const ContactRows& rows, Pass pass) {
  const auto fetch = [&](size_t begin, size_t end) {
    for (size_t offset = begin; offset < end; offset += sizeof(CacheLine)) {
      __builtin_prefetch(reinterpret_cast<const char*>(&rows + 1) + offset, 0, 2);
    }
  };
  const size_t end = offsetof(ContactRows, points) + rows.point_count * sizeof(ContactRows::Point);
  fetch(0, offsetof(ContactRows, pushed));
  fetch(pass == Pass::solve ? offsetof(ContactRows, points) : offsetof(ContactRows, pushed), end);
  if (pass != Pass::solve && rows.point_count > 1) {
    fetch(offsetof(ContactRows, twist), offsetof(ContactRows, pushed_before));
  }
}

void run_contact_pass(const Solving& solving, Pass pass, uint32_t substep, uint32_t index) {
  const Block& block = solving.group.blocks[index];
  const bool is_streamed = solving.group.is_streamed();
  if ((pass == Pass::prepare || pass == Pass::store_impulses) &&
      index + 1 < solving.group.blocks.size() && !solving.group.blocks[index + 1].is_joint) {
    for (const uint32_t item : solving.group.blocks[index + 1].items) {
      prefetch(solving.state.contacts[item]);
    }
  }
  for (uint32_t lane = 0; lane < block.count; lane += lane_count) {
    const Part part{solving, block, lane};
    auto& rows = part.rows<ContactRows>();
    if (is_streamed && pass >= Pass::warm_start) {
      fetch_next(rows, pass);
    }
    if (pass == Pass::prepare) {
      prepare(rows, part);
    } else if (rows.point_count == 4) {
      run_pass<4>(rows, part, pass, substep, index);
    } else if (rows.point_count == 2) {
      run_pass<2>(rows, part, pass, substep, index);
    } else {
      run_pass<1>(rows, part, pass, substep, index);
    }
  }
}

}  // namespace
}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace apsis::physics {

HWY_EXPORT(run_contact_pass);

void run_contact_pass(const Solving& solving, Pass pass, uint32_t substep, uint32_t block) {
  HWY_DYNAMIC_DISPATCH(run_contact_pass)(solving, pass, substep, block);
}

size_t contact_block_lines() {
  return HWY_NAMESPACE::lines_for<HWY_NAMESPACE::ContactRows>;
}

}  // namespace apsis::physics
#endif
