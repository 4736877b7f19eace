#include "physics/welds/forming.h"

#include <algorithm>
#include <utility>

#include "physics/shapes/mass.h"
#include "physics/state/graph.h"
#include "physics/state/locks.h"
#include "physics/welds/riding.h"

namespace apsis::physics {
namespace {

using Member = Assembly::Member;

/// Remakes the members' links, around a `change` to what moves them.
template <typename Change>
void relink(State& state, std::span<const Member> members, const Change& change) {
  for (const Member& member : members) {
    detach_links(state, member.body);
  }
  change();
  for (const Member& member : members) {
    attach_links(state, member.body);
  }
}

void take_apart(State& state, uint32_t index) {
  wake_if_dynamic(state, state.assemblies[index].leader);
  const Assembly assembly = std::exchange(state.assemblies[index], {});
  state.free_assemblies.push_back(index);
  relink(state, assembly.members, [&] {
    for (const Member& member : assembly.members) {
      state.seats[member.body] = {};
      state.carriers[member.body] = member.body;
      state.traits[member.body].is_anchored = false;
      state.bodies[member.body].root_inverse_mass = member.root_inverse_mass;
      state.bodies[member.body].root_inverse_inertia = member.root_inverse_inertia;
      state.loose_bodies.push_back(member.body);
    }
    if (!assembly.is_anchored) {
      set_locks(state, state.bodies[assembly.leader], {});
      state.awake.remove(assembly.leader);
      state.reset_body(assembly.leader);
      state.body_ids.destroy(state.body_ids.at(assembly.leader));
    }
  });
}

/// Lists, breadth first, the bodies that are welded to `first`, and seats them.
void spread(State& state, uint32_t index, const Member& first) {
  Assembly& assembly = state.assemblies[index];
  const auto seat = [&](Member member) {
    member.root_inverse_mass = state.bodies[member.body].root_inverse_mass;
    member.root_inverse_inertia = state.bodies[member.body].root_inverse_inertia;
    state.seats[member.body] = {index, static_cast<uint32_t>(assembly.members.size())};
    assembly.members.push_back(member);
  };
  seat(first);
  for (uint32_t next = 0; next < assembly.members.size(); ++next) {
    state.body_joints.for_each(assembly.members[next].body, [&](uint32_t joint, uint32_t other) {
      if (!state.is_weld(joint) || joint == assembly.members[next].weld) {
        return;
      }
      const bool is_member = state.traits[other].motion == Motion::dynamic;
      if (is_member && state.seats[other].assembly == no_index) {
        seat({.body = other, .parent = next, .weld = joint});
      } else if (!is_member || state.seats[other].member > next) {
        assembly.loops.push_back(joint);
      }
    });
  }
}

/// Starts the list again from the first weld to something that is not dynamic, if there is one.
void find_anchor(State& state, uint32_t index) {
  Assembly& assembly = state.assemblies[index];
  for (const uint32_t weld : assembly.loops) {
    const Joint& joint = state.joints[weld];
    if (!state.is_dynamic(joint.body_a) || !state.is_dynamic(joint.body_b)) {
      const bool is_a = !state.is_dynamic(joint.body_a);
      const Member first{.body = is_a ? joint.body_b : joint.body_a, .weld = weld};
      for (const Member& member : assembly.members) {
        state.seats[member.body] = {};
      }
      assembly = {.leader = is_a ? joint.body_a : joint.body_b, .is_anchored = true};
      spread(state, index, first);
      return;
    }
  }
}

/// The centre, axes and inertia of all the members together, from the first one's centre.
Geometry joint_inertia(const State& state, std::span<const Member> members) {
  const DVec3 origin = state.bodies[members[0].body].center;
  Moments moments;
  for (const Member& member : members) {
    const Pose pose = state.bodies[member.body].pose();
    const double mass = state.traits[member.body].mass;
    moments.add_solid(mass, inertia_of(member.root_inverse_inertia) / mass,
                      {pose.position - origin, pose.rotation});
  }
  Geometry whole;
  set_mass(whole, moments, DVec3(0));
  return whole;
}

uint32_t add_carrier(State& state, std::span<const Member> members) {
  Traits traits{.motion = Motion::dynamic, .is_hidden = true};
  double mass = 0;
  for (const Member& member : members) {
    const Traits& own = state.traits[member.body];
    mass += own.mass;
    traits.can_sleep = traits.can_sleep && own.can_sleep;
    traits.keeps_spin = traits.keeps_spin || own.keeps_spin;
  }
  traits.mass = static_cast<float>(mass);
  const Geometry whole = joint_inertia(state, members);
  Body carrier{.center = state.bodies[members[0].body].center + DVec3(whole.principal.position),
               .rotation = whole.principal.rotation,
               .root_inverse_mass = 1 / std::sqrt(traits.mass)};
  DVec3 velocity(0);
  DVec3 momentum(0);
  Locks locks;
  for (const Member& member : members) {
    const Body& body = state.bodies[member.body];
    const double part = state.traits[member.body].mass / mass;
    const DVec3 lever = body.center - carrier.center;
    const Vec3 relative = body.velocity - state.bodies[members[0].body].velocity;
    velocity += DVec3(body.velocity) * part;
    momentum += cross(lever, DVec3(relative)) * (part * mass) +
                DVec3(angular_momentum_of(body, member.root_inverse_inertia));
    carrier.linear_damping += body.linear_damping * static_cast<float>(part);
    carrier.angular_damping += body.angular_damping * static_cast<float>(part);
    carrier.inner_radius = std::max(carrier.inner_radius, body.inner_radius);
    carrier.turning_radius =
        std::max(carrier.turning_radius, static_cast<float>(length(lever)) + body.turning_radius);
    locks = locks.any() ? locks : locks_of(state, body);
  }
  carrier.velocity = Vec3(velocity);
  if (!traits.keeps_spin) {
    const DQuat axes = carrier.pose().rotation;
    const DVec3 inertia = DVec3(whole.unit_inertia) * mass;
    carrier.root_inverse_inertia = Vec3(1.0 / sqrt(inertia));
    carrier.angular_velocity = Vec3(axes * (conjugate(axes) * momentum / inertia));
  }
  const uint32_t index = state.body_ids.create().index;
  state.reset_body(index);
  state.bodies[index] = carrier;
  state.traits[index] = traits;
  set_locks(state, state.bodies[index], locks);
  return index;
}

void hand_to_leader(State& state, uint32_t index) {
  Assembly& assembly = state.assemblies[index];
  if (!assembly.is_anchored) {
    assembly.leader = add_carrier(state, assembly.members);
    state.seats[assembly.leader] = {index};
    state.awake.add({assembly.leader});
  }
  const Pose frame = state.bodies[assembly.leader].pose();
  for (Member& member : assembly.members) {
    Body& body = state.bodies[member.body];
    member.mount = frame.to_local(body.pose());
    if (!assembly.is_anchored) {
      state.carriers[member.body] = assembly.leader;
      continue;
    }
    state.traits[member.body].is_anchored = true;
    body.root_inverse_mass = 0;
    body.root_inverse_inertia = Vec3(0);
    if (!state.awake.contains(assembly.leader)) {
      put_to_sleep(state, member.body);
    }
  }
}

void form_assembly(State& state, uint32_t first) {
  if (state.free_assemblies.empty()) {
    state.free_assemblies.push_back(static_cast<uint32_t>(state.assemblies.size()));
    state.assemblies.emplace_back();
  }
  const uint32_t index = state.free_assemblies.back();
  state.free_assemblies.pop_back();
  wake(state, first);
  spread(state, index, {.body = first});
  find_anchor(state, index);
  relink(state, state.assemblies[index].members, [&] { hand_to_leader(state, index); });
  bring_members(state, state.assemblies[index]);
}

}  // namespace

void loosen(State& state, uint32_t body) {
  if (state.traits[body].motion == Motion::dynamic) {
    if (state.seats[body].assembly != no_index) {
      take_apart(state, state.seats[body].assembly);
    }
    state.loose_bodies.push_back(body);
    return;
  }
  state.body_joints.for_each(body, [&](uint32_t joint, uint32_t other) {
    if (state.is_weld(joint) && state.traits[other].motion == Motion::dynamic) {
      loosen(state, other);
    }
  });
}

void form_assemblies(State& state) {
  for (const uint32_t body : std::exchange(state.loose_bodies, {})) {
    bool is_welded = false;
    if (state.traits[body].motion == Motion::dynamic && state.seats[body].assembly == no_index) {
      state.body_joints.for_each(body, [&](uint32_t joint, uint32_t /*other*/) {
        is_welded = is_welded || state.is_weld(joint);
      });
    }
    if (is_welded) {
      form_assembly(state, body);
    }
  }
}

}  // namespace apsis::physics
