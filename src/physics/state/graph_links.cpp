// Contacts and joints as coloured links.

#include <algorithm>
#include <bit>
#include <utility>

#include "physics/state/graph.h"
#include "physics/welds/forming.h"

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

/// Where a body is in the frame of its carrier.
LocalPose mount_of(const State& state, uint32_t body) {
  const Seat seat = state.seats[body];
  return state.carriers[body] == body
             ? LocalPose{}
             : to_floats(state.assemblies[seat.assembly].members[seat.member].mount);
}

/// Hands a joint to the solver, unless it is a weld or welds leave it nothing to do.
void attach_joint(State& state, Joint& joint) {
  Link& link = joint.link;
  if (link.moves != 0) {
    return;
  }
  link.a = state.carriers[joint.body_a];
  link.b = state.carriers[joint.body_b];
  rebase_joint(state, joint);
  if (!state.is_weld(link.item) && link.a != link.b &&
      (state.is_dynamic(link.a) || state.is_dynamic(link.b))) {
    wake_if_dynamic(state, joint.body_a);
    wake_if_dynamic(state, joint.body_b);
    choose_color(state, link);
    state.awake_joints.add(link);
  }
}

void detach_joint(State& state, Joint& joint) {
  toggle_color(state, joint.link);
  joint.link.moves = 0;
  state.awake_joints.remove(joint.link.item);
}

/// Follows a change in the joints between two bodies.
void rejoin(State& state, const Joint& joint) {
  for (const uint32_t body : {joint.body_a, joint.body_b}) {
    if (state.is_weld(joint.link.item) && state.traits[body].motion == Motion::dynamic) {
      loosen(state, body);
    }
    wake_if_dynamic(state, body);
    state.rests[state.carriers[body]] = {};
  }
  state.body_pairs.for_each_between(joint.body_a, joint.body_b,
                                    [&](uint32_t pair) { review_pair(state, pair); });
}

}  // namespace

bool joint_disables(const State& state, uint32_t a, uint32_t b) {
  bool disables = false;
  state.body_joints.for_each_between(
      a, b, [&](uint32_t joint) { disables = disables || state.joints[joint].collide == 0; });
  return disables;
}

void add_contact(State& state, uint32_t pair, const Contact& contact) {
  Pair& owner = state.pairs[pair];
  wake_if_dynamic(state, owner.a);
  wake_if_dynamic(state, owner.b);
  const uint32_t index = state.contacts.add(contact);
  Link link{.item = index,
            .a = state.carriers[owner.a],
            .b = state.carriers[owner.b],
            .kind = contact.point_count(),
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

void rebase_joint(const State& state, Joint& joint) {
  rebase(joint, mount_of(state, joint.body_a), mount_of(state, joint.body_b));
}

void link_joint(State& state, const Joint& joint) {
  state.joints.resize(state.joint_ids.slot_count());
  Joint& record = state.joints[joint.link.item] = joint;
  state.body_joints.add(joint.link.item, joint.body_a, joint.body_b);
  rejoin(state, record);
  attach_joint(state, record);
}

void unlink_joint(State& state, uint32_t joint) {
  detach_joint(state, state.joints[joint]);
  state.body_joints.remove(joint);
  rejoin(state, state.joints[joint]);
}

void detach_links(State& state, uint32_t body) {
  state.body_pairs.for_each(body, [&](uint32_t pair, uint32_t other) {
    if (state.pairs[pair].contact_count > 0) {
      wake_if_dynamic(state, other);
    }
    review_pair(state, pair);
  });
  state.body_joints.for_each(
      body, [&](uint32_t joint, uint32_t /*other*/) { detach_joint(state, state.joints[joint]); });
}

void attach_links(State& state, uint32_t body) {
  wake_if_dynamic(state, body);
  state.body_pairs.for_each(body,
                            [&](uint32_t pair, uint32_t /*other*/) { watch_afresh(state, pair); });
  state.body_joints.for_each(
      body, [&](uint32_t joint, uint32_t /*other*/) { attach_joint(state, state.joints[joint]); });
}

}  // namespace apsis::physics
