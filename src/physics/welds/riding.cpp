#include "physics/welds/riding.h"

#include "physics/step/boxes.h"
#include "physics/welds/loads.h"

namespace apsis::physics {
namespace {

constexpr size_t assemblies_per_run = 16;

void load_carrier(State& state, const Assembly& assembly) {
  Body& carrier = state.bodies[assembly.leader];
  const Vec3 first = state.bodies[assembly.members[0].body].gravity;
  // Only what differs from the first member's gravity is summed, so that a uniform one is exact.
  Push total;
  Vec3 pull(0);
  for (const Assembly::Member& member : assembly.members) {
    const Body& body = state.bodies[member.body];
    const Push& push = state.pushes[member.body];
    const Vec3 extra = (body.gravity - first) * state.traits[member.body].mass;
    pull += extra;
    total.force += push.force;
    total.torque += push.torque + cross(Vec3(body.center - carrier.center), push.force + extra);
  }
  carrier.gravity = first + pull / state.traits[assembly.leader].mass;
  state.pushes[assembly.leader] = total;
}

/// Gives the box that the member then needs, if it needs a new one.
std::optional<BoxChange> place(State& state, const Body& leader, const Pose& frame,
                               const Assembly::Member& member) {
  Body& body = state.bodies[member.body];
  const Pose pose = frame.to_outer(member.mount);
  const Quat turn = Quat(pose.rotation) * conjugate(body.rotation);
  const Vec3 shift(pose.position - body.center);
  body.center = pose.position;
  body.rotation = Quat(pose.rotation);
  body.angular_velocity = body.mean_spin = leader.angular_velocity;
  body.velocity =
      leader.velocity + cross(leader.angular_velocity, Vec3(body.center - leader.center));
  note_move(state, member.body, shift, 2 * length(Vec3(turn.x, turn.y, turn.z)));
  return check_box(state, member.body);
}

/// An anchored assembly does not wake, but what is awake beside it may press on it.
void stir_anchored(State& state) {
  const auto stir = [&](uint32_t body) {
    if (const uint32_t assembly = state.seats[body].assembly; assembly != no_index) {
      state.assemblies[assembly].is_stirred = true;
    }
  };
  for (const ActiveSet<Link>* const links : {&state.awake_contacts, &state.awake_joints}) {
    for (const Link& link : links->entries()) {
      if (link.moves != (Link::moves_a | Link::moves_b)) {
        stir(link.moves == Link::moves_a ? link.b : link.a);
      }
    }
  }
  for (const uint32_t body : state.pushed_bodies) {
    stir(body);
  }
}

}  // namespace

void load_carriers(State& state, Jobs& jobs) {
  if (state.assemblies.empty()) {
    return;
  }
  stir_anchored(state);
  const auto load = [&](size_t begin, size_t end, std::vector<uint32_t>& pushed) {
    for (Assembly& assembly : std::span(state.assemblies).subspan(begin, end - begin)) {
      const bool is_awake = state.awake.contains(assembly.leader);
      if (assembly.members.empty() || !(is_awake || assembly.is_stirred)) {
        continue;
      }
      assembly.is_stirred = true;
      for (Assembly::Member& member : assembly.members) {
        member.velocity = state.bodies[member.body].velocity;
        member.angular_momentum =
            angular_momentum_of(state.bodies[member.body], member.root_inverse_inertia);
      }
      if (is_awake && !assembly.is_anchored) {
        load_carrier(state, assembly);
        const Push& push = state.pushes[assembly.leader];
        if (push.force != Vec3(0) || push.torque != Vec3(0)) {
          pushed.push_back(assembly.leader);
        }
      }
    }
  };
  const std::vector pushed =
      jobs.collect<uint32_t>(state.assemblies.size(), assemblies_per_run, load);
  state.pushed_bodies.insert(state.pushed_bodies.end(), pushed.begin(), pushed.end());
}

void follow_leaders(State& state, Jobs& jobs) {
  const auto follow = [&](size_t begin, size_t end, std::vector<BoxChange>& changes) {
    for (const Assembly& assembly : std::span(state.assemblies).subspan(begin, end - begin)) {
      if (assembly.is_stirred && state.awake.contains(assembly.leader)) {
        const Body& leader = state.bodies[assembly.leader];
        const Pose frame = leader.pose();
        for (const Assembly::Member& member : assembly.members) {
          if (const auto change = place(state, leader, frame, member)) {
            changes.push_back(*change);
          }
        }
      }
    }
  };
  for (const BoxChange& change :
       jobs.collect<BoxChange>(state.assemblies.size(), assemblies_per_run, follow)) {
    change_box(state, change);
  }
  jobs.for_ranges(state.assemblies.size(), assemblies_per_run, [&](size_t begin, size_t end) {
    for (Assembly& assembly : std::span(state.assemblies).subspan(begin, end - begin)) {
      if (assembly.is_stirred && !assembly.members.empty()) {
        find_weld_loads(state, assembly);
        assembly.is_stirred = assembly.is_new = false;
      }
    }
  });
}

void bring_members(State& state, const Assembly& assembly) {
  const Body& leader = state.bodies[assembly.leader];
  for (const Assembly::Member& member : assembly.members) {
    Pace& pace = state.paces[member.body];
    const Pace before = pace;
    if (const auto change = place(state, leader, leader.pose(), member)) {
      change_box(state, *change);
    }
    pace.shift = before.shift;
    pace.turned = before.turned;
  }
}

}  // namespace apsis::physics
