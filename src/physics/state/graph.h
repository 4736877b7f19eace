#pragma once

#include <cstdint>

#include "physics/state/state.h"

// Edits to the graph of bodies, pairs, contacts and joints. They keep these true:
//
// - A pair is watched while either of its bodies is awake, and for one step after it is made or
//   disturbed.
// - Dynamic bodies that are linked are all awake or all asleep, and their links with them.
// - A dynamic body that is linked to an awake kinematic one is awake.

namespace apsis::physics {

void add_pairs(State& state, std::span<const Broadphase::BodyPair> pairs);
void remove_pairs(State& state, std::span<const uint32_t> pairs);

/// Removes its contacts too.
void remove_pair(State& state, uint32_t pair);

/// Has a pair looked at in the next step, even if neither of its bodies is awake.
void watch_afresh(State& state, uint32_t pair);

/// Drops its contacts as well, after a change to whether or how its bodies collide.
void review_pair(State& state, uint32_t pair);

/// Wakes the pair's bodies.
void add_contact(State& state, uint32_t pair, const Contact& contact);
void remove_contact(State& state, uint32_t contact);

/// Counts one more or one fewer of a pair's contacts as touching.
void count_touch(State& state, uint32_t pair, bool touches);

/// Gives an event for each pair that touches now and did not before, or the other way about.
void report_touches(State& state);

/// `joint` must name its bodies, and `joint.link` its slot and kind. Both of these wake the bodies.
void link_joint(State& state, const Joint& joint);
void unlink_joint(State& state, uint32_t joint);

/// Derives the solver's view of a joint from its frames, wherever welds have put its bodies.
void rebase_joint(const State& state, Joint& joint);

/// Takes all of a body's contacts and joints from the solver, and gives them back, around a change
/// to its mass or carrier.
void detach_links(State& state, uint32_t body);
void attach_links(State& state, uint32_t body);

/// Whether a joint keeps two bodies from colliding.
bool joint_disables(const State& state, uint32_t a, uint32_t b);

/// Wakes a dynamic or kinematic body, and all that it is linked to through dynamic ones.
void wake(State& state, uint32_t body);
void wake_if_dynamic(State& state, uint32_t body);

/// Wakes the dynamic bodies that are near it or jointed to it, and has its pairs looked at afresh.
void disturb_neighbours(State& state, uint32_t body);

/// Must be called for all the bodies of an island or for none.
void put_to_sleep(State& state, uint32_t body);

}  // namespace apsis::physics
