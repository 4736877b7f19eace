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

void add_pair(State& state, uint32_t first, uint32_t second);

/// Removes its contacts too.
void remove_pair(State& state, uint32_t pair);

/// Works out afresh whether two bodies collide, after a change to their joints or welds.
void review_pair(State& state, uint32_t pair);

/// Wakes the pair's bodies.
void add_contact(State& state, uint32_t pair, const Contact& contact);
void remove_contact(State& state, uint32_t contact);

/// Counts one more or one fewer of a pair's contacts as touching.
void count_touch(State& state, uint32_t pair, bool touches);

/// Gives an event for each pair that touches now and did not before, or the other way about.
void report_touches(State& state);

/// `joint.link` must name its slot, bodies and kind. Both of these wake the bodies.
void link_joint(State& state, const Joint& joint);
void unlink_joint(State& state, uint32_t joint);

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
