#include "physics/state/graph.h"

#include <bit>
#include <utility>

namespace apsis::physics {
namespace {

void toggle_color(State& state, const Link& link) {
  const uint32_t bit = link.color == Link::overflow ? 0 : 1U << link.color;
  state.traits[link.a].colors ^= (link.moves & Link::moves_a) != 0 ? bit : 0;
  state.traits[link.b].colors ^= (link.moves & Link::moves_b) != 0 ? bit : 0;
  ++state.graph_version;
}

/// Links to what cannot be pushed take the last colours, so that they have the last word.
void choose_color(State& state, Link& link) {
  link.moves = (state.is_dynamic(link.a) ? Link::moves_a : 0) |
               (state.is_dynamic(link.b) ? Link::moves_b : 0);
  const uint32_t taken = state.traits[link.a].colors | state.traits[link.b].colors;
  if (taken == UINT32_MAX) {
    link.color = Link::overflow;
  } else if (link.moves == (Link::moves_a | Link::moves_b)) {
    link.color = static_cast<uint8_t>(std::countr_one(taken));
  } else {
    link.color = static_cast<uint8_t>(31 - std::countl_one(taken));
  }
  toggle_color(state, link);
}

void wake_if_dynamic(State& state, uint32_t body) {
  if (state.is_dynamic(body)) {
    wake(state, body);
  }
}

bool joint_disables(const State& state, uint32_t a, uint32_t b) {
  bool disables = false;
  state.body_joints.for_each_between(
      a, b, [&](uint32_t joint) { disables = disables || state.joints[joint].collide == 0; });
  return disables;
}

/// Follows a change in the joints between two bodies.
void rejoin(State& state, const Link& link) {
  for (const uint32_t body : {link.a, link.b}) {
    wake_if_dynamic(state, body);
    state.rests[body] = {};
  }
  state.body_pairs.for_each_between(link.a, link.b, [&](uint32_t pair) {
    state.pairs[pair].is_disabled = joint_disables(state, link.a, link.b) ? 1 : 0;
    state.watches.of(pair).slack = 0;
  });
}

}  // namespace

void add_pair(State& state, uint32_t first, uint32_t second) {
  const auto size = [&](uint32_t body) {
    return state.bodies[body].turning_radius + state.bodies[body].inner_radius;
  };
  const auto [a, b] =
      size(first) < size(second) ? std::pair(second, first) : std::pair(first, second);
  const uint32_t pair =
      state.pairs.add({.a = a, .b = b, .is_disabled = joint_disables(state, a, b) ? 1U : 0U});
  state.body_pairs.add(pair, a, b);
  if (!state.awake.contains(a) && !state.awake.contains(b)) {
    wake(state, state.is_dynamic(a) ? a : b);
  }
  state.watches.add({pair, a, b});
}

void remove_pair(State& state, uint32_t pair) {
  remove_contact(state, pair);
  state.watches.remove(pair);
  state.body_pairs.remove(pair);
  state.pairs.remove(pair);
}

void add_contact(State& state, uint32_t pair, const Contact& contact) {
  Pair& owner = state.pairs[pair];
  wake_if_dynamic(state, owner.a);
  wake_if_dynamic(state, owner.b);
  owner.contact = state.contacts.add(contact);
  Link& link = state.contacts[owner.contact].link;
  link.item = owner.contact;
  link.a = owner.a;
  link.b = owner.b;
  choose_color(state, link);
  state.awake_contacts.add(link);
}

void remove_contact(State& state, uint32_t pair) {
  if (const uint32_t contact = std::exchange(state.pairs[pair].contact, no_index);
      contact != no_index) {
    toggle_color(state, state.contacts[contact].link);
    state.awake_contacts.remove(contact);
    state.contacts.remove(contact);
  }
}

void link_joint(State& state, const Joint& joint) {
  state.joints.resize(state.joint_ids.slot_count());
  state.joints[joint.link.item] = joint;
  Link& link = state.joints[joint.link.item].link;
  choose_color(state, link);
  state.body_joints.add(link.item, link.a, link.b);
  rejoin(state, link);
  state.awake_joints.add(link);
}

void unlink_joint(State& state, uint32_t joint) {
  const Link& link = state.joints[joint].link;
  toggle_color(state, link);
  state.body_joints.remove(joint);
  state.awake_joints.remove(joint);
  rejoin(state, link);
}

void wake(State& state, uint32_t body) {
  if (state.awake.contains(body)) {
    return;
  }
  ++state.graph_version;
  const auto follow = [&](ActiveSet<Link>& links, const Link& link, uint32_t other) {
    links.add(link);
    if (state.is_dynamic(other)) {
      state.awake.add({other});
    }
  };
  size_t next = state.awake.entries().size();
  for (state.awake.add({body}); next < state.awake.entries().size(); ++next) {
    const uint32_t woken = state.awake.entries()[next].item;
    state.rests[woken] = {};
    state.body_pairs.for_each(woken, [&](uint32_t index, uint32_t other) {
      const Pair& pair = state.pairs[index];
      state.watches.add({index, pair.a, pair.b});
      if (pair.contact != no_index) {
        follow(state.awake_contacts, state.contacts[pair.contact].link, other);
      }
    });
    state.body_joints.for_each(woken, [&](uint32_t joint, uint32_t other) {
      follow(state.awake_joints, state.joints[joint].link, other);
    });
  }
}

void disturb_neighbours(State& state, uint32_t body) {
  const auto disturb = [&](uint32_t /*item*/, uint32_t other) {
    wake_if_dynamic(state, other);
    state.rests[other] = {};
  };
  wake_if_dynamic(state, body);
  state.body_joints.for_each(body, disturb);
  state.body_pairs.for_each(body, [&](uint32_t pair, uint32_t other) {
    disturb(pair, other);
    state.watches.of(pair).slack = 0;
  });
}

void put_to_sleep(State& state, uint32_t body) {
  ++state.graph_version;
  state.awake.remove(body);
  state.settled.push_back(state.body_ids.at(body));
  Body& record = state.bodies[body];
  record.velocity = record.angular_velocity = record.mean_spin = Vec3(0);
  state.paces[body].moved = 0;

  const bool is_dynamic = state.is_dynamic(body);
  state.body_pairs.for_each(body, [&](uint32_t pair, uint32_t other) {
    if (!state.awake.contains(other)) {
      state.watches.remove(pair);
    }
    if (is_dynamic) {
      state.awake_contacts.remove(state.pairs[pair].contact);
    }
  });
  if (is_dynamic) {
    state.body_joints.for_each(
        body, [&](uint32_t joint, uint32_t /*other*/) { state.awake_joints.remove(joint); });
  }
}

}  // namespace apsis::physics
