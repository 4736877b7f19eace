#include "physics/state/graph.h"

#include <algorithm>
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

PairMode mode_of(const State& state, uint32_t a, uint32_t b) {
  if (state.carriers[a] == state.carriers[b] || joint_disables(state, a, b)) {
    return PairMode::disabled;
  }
  if (state.broadphase.filter(a).is_sensor || state.broadphase.filter(b).is_sensor) {
    return PairMode::sensor;
  }
  return state.is_dynamic(a) || state.is_dynamic(b) ? PairMode::solid : PairMode::disabled;
}

void classify(const State& state, Pair& pair) {
  pair.mode = mode_of(state, pair.a, pair.b);
  pair.has_riders = state.carriers[pair.a] != pair.a || state.carriers[pair.b] != pair.b;
}

/// Has a pair looked at in the next step, even if neither of its bodies is awake.
void watch_afresh(State& state, uint32_t pair) {
  state.watches.add({pair, state.pairs[pair].a, state.pairs[pair].b});
  state.watches.of(pair).slack = Watch::fresh;
}

void change_touch(State& state, Pair& pair, std::vector<Touch>& events) {
  pair.is_touching = !pair.is_touching;
  const bool is_swapped = pair.mode != PairMode::solid && state.broadphase.filter(pair.b).is_sensor;
  events.push_back({.a = state.body_ids.at(is_swapped ? pair.b : pair.a),
                    .b = state.body_ids.at(is_swapped ? pair.a : pair.b),
                    .begins = pair.is_touching,
                    .is_sensor = is_swapped || (pair.mode != PairMode::solid &&
                                                state.broadphase.filter(pair.a).is_sensor)});
}

/// Follows a change in the joints between two bodies.
void rejoin(State& state, const Link& link) {
  for (const uint32_t body : {link.a, link.b}) {
    wake_if_dynamic(state, body);
    state.rests[body] = {};
  }
  state.body_pairs.for_each_between(link.a, link.b,
                                    [&](uint32_t pair) { review_pair(state, pair); });
}

}  // namespace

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

void add_pair(State& state, uint32_t first, uint32_t second) {
  const auto size = [&](uint32_t body) {
    return state.bodies[body].turning_radius + state.bodies[body].inner_radius;
  };
  const auto [a, b] =
      size(first) < size(second) ? std::pair(second, first) : std::pair(first, second);
  const uint32_t pair = state.pairs.add({.a = a, .b = b});
  classify(state, state.pairs[pair]);
  state.body_pairs.add(pair, a, b);
  state.watches.add({pair, a, b});
}

void remove_pair(State& state, uint32_t pair) {
  Pair& record = state.pairs[pair];
  state.for_each_contact(record, [&](uint32_t contact) { remove_contact(state, contact); });
  record.touch_count = 0;
  if (record.is_touching) {
    change_touch(state, record, state.pending_touches);
  }
  state.watches.remove(pair);
  state.body_pairs.remove(pair);
  state.pairs.remove(pair);
}

void review_pair(State& state, uint32_t pair) {
  Pair& record = state.pairs[pair];
  state.for_each_contact(record, [&](uint32_t contact) { remove_contact(state, contact); });
  if (record.touch_count > 0) {
    count_touch(state, pair, false);
  }
  classify(state, record);
  watch_afresh(state, pair);
}

void add_contact(State& state, uint32_t pair, const Contact& contact) {
  Pair& owner = state.pairs[pair];
  wake_if_dynamic(state, owner.a);
  wake_if_dynamic(state, owner.b);
  const uint32_t index = state.contacts.add(contact);
  const auto points = std::ranges::count_if(contact.found_separations,
                                            [](float gap) { return gap < Contact::unused / 2; });
  Link link{.item = index,
            .a = state.carriers[owner.a],
            .b = state.carriers[owner.b],
            .kind = static_cast<uint8_t>(points),
            .bounces = contact.restitution > 0};
  choose_color(state, link);
  state.contact_ties.resize(std::max<size_t>(state.contact_ties.size(), index + 1));
  state.contact_ties[index] = {link, pair, std::exchange(owner.contact, index)};
  ++owner.contact_count;
  state.awake_contacts.add(link);
}

void remove_contact(State& state, uint32_t contact) {
  const ContactTies& ties = state.contact_ties[contact];
  Pair& owner = state.pairs[ties.pair];
  uint32_t* pointer = &owner.contact;
  while (*pointer != contact) {
    pointer = &state.contact_ties[*pointer].next;
  }
  *pointer = ties.next;
  --owner.contact_count;
  if (state.contacts[contact].total_impulse != Contact::apart) {
    count_touch(state, ties.pair, false);
  }
  toggle_color(state, ties.link);
  state.awake_contacts.remove(contact);
  state.contacts.remove(contact);
}

void count_touch(State& state, uint32_t pair, bool touches) {
  uint32_t& count = state.pairs[pair].touch_count;
  count = touches ? count + 1 : count - 1;
  state.stirred_pairs.push_back(pair);
}

void report_touches(State& state) {
  state.touches.swap(state.pending_touches);
  state.pending_touches.clear();
  for (const uint32_t index : state.stirred_pairs) {
    if (Pair& pair = state.pairs[index]; pair.is_touching != (pair.touch_count > 0)) {
      change_touch(state, pair, state.touches);
    }
  }
  state.stirred_pairs.clear();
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
      state.for_each_contact(pair, [&](uint32_t contact) {
        follow(state.awake_contacts, state.contact_ties[contact].link, other);
      });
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
    watch_afresh(state, pair);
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
