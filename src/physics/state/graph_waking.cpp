// Waking and sleeping.

#include "physics/state/graph.h"

namespace apsis::physics {
namespace {

/// Adds what moves as one with a body to those that are awake.
void wake_riders(State& state, uint32_t body) {
  const auto add_members = [&](const Assembly& assembly) {
    for (const Assembly::Member& member : assembly.members) {
      state.awake.add({member.body});
    }
  };
  if (state.traits[body].motion == Motion::kinematic) {
    state.for_each_assembly_led_by(body, add_members);
  } else if (state.traits[body].is_hidden) {
    add_members(state.assemblies[state.seats[body].assembly]);
  } else {
    state.awake.add({state.carriers[body]});
  }
}

}  // namespace

void wake(State& state, uint32_t body) {
  if (state.awake.contains(body)) {
    return;
  }
  ++state.graph_version;
  const auto follow = [&](ActiveSet<Link>& links, const Link& link, uint32_t other) {
    if (link.moves == 0) {
      return;
    }
    links.add(link);
    if (state.is_dynamic(other)) {
      state.awake.add({other});
    }
  };
  size_t next = state.awake.entries().size();
  for (state.awake.add({body}); next < state.awake.entries().size(); ++next) {
    const uint32_t woken = state.awake.entries()[next].item;
    state.rests[woken] = {};
    wake_riders(state, woken);
    state.body_pairs.for_each(woken, [&](uint32_t index, uint32_t other) {
      const Pair& pair = state.pairs[index];
      state.watches.add({index, pair.a, pair.b});
      state.for_each_contact(pair, [&](uint32_t contact) {
        follow(state.awake_contacts, state.contact_ties[contact].link, other);
      });
    });
    state.body_joints.for_each(woken, [&](uint32_t joint, uint32_t other) {
      follow(state.awake_joints, state.joints[joint].link, other);
    });
  }
}

void wake_if_dynamic(State& state, uint32_t body) {
  if (state.is_dynamic(body)) {
    wake(state, body);
  }
}

void disturb_neighbours(State& state, uint32_t body) {
  const auto disturb = [&](uint32_t /*item*/, uint32_t other) {
    wake_if_dynamic(state, other);
    state.rests[state.carriers[other]] = {};
  };
  wake_if_dynamic(state, body);
  state.body_joints.for_each(body, disturb);
  state.body_pairs.for_each(body, [&](uint32_t pair, uint32_t other) {
    disturb(pair, other);
    watch_afresh(state, pair);
  });
}

void put_to_sleep(State& state, uint32_t body) {
  ++state.graph_version;
  state.awake.remove(body);
  if (!state.traits[body].is_hidden) {
    state.settled.push_back(state.body_ids.at(body));
  }
  Body& record = state.bodies[body];
  record.velocity = record.angular_velocity = record.mean_spin = Vec3(0);
  state.paces[body] = {};

  const bool is_dynamic = state.is_dynamic(body);
  state.body_pairs.for_each(body, [&](uint32_t pair, uint32_t other) {
    if (!state.awake.contains(other)) {
      state.watches.remove(pair);
    }
    if (is_dynamic) {
      state.for_each_contact(state.pairs[pair],
                             [&](uint32_t contact) { state.awake_contacts.remove(contact); });
    }
  });
  if (is_dynamic) {
    state.body_joints.for_each(
        body, [&](uint32_t joint, uint32_t /*other*/) { state.awake_joints.remove(joint); });
  }
}

}  // namespace apsis::physics
