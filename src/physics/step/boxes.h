#pragma once

#include <optional>

#include "physics/state/state.h"

// Each body has a loose box in the broad phase. It holds the body where it is, and wherever its
// velocity takes it in the next step.

namespace apsis::physics {

/// Contacts are made across gaps up to this wide, in metres, besides what the bodies will close in
/// the step. Wider ones cost more; narrower ones let a body that is jostled sink in for a step.
inline float contact_margin(const Body& body) {
  return std::clamp(0.1F * body.inner_radius, 0.005F, 0.02F);
}

struct BoxChange {
  uint32_t body;
  Bounds bounds;
};

/// Notes how far a body has just moved and turned.
inline void note_move(State& state, uint32_t body, const Vec3& shift, float angle) {
  Pace& pace = state.paces[body];
  pace.shift = shift;
  pace.turned = angle * state.bodies[body].turning_radius;
  state.leeways[body] -= length(shift) + pace.turned;
}

/// Brings a body's pace up to date, and gives it a new box if it needs one. It may be called for
/// many bodies at once.
std::optional<BoxChange> check_box(State& state, uint32_t body);

void change_box(State& state, const BoxChange& change);

/// Both of those, for a body whose velocity or gravity has been changed.
void update_box(State& state, uint32_t body);

/// Adds a body that has a shape to the broad phase.
void add_box(State& state, uint32_t body, const Filter& filter);

}  // namespace apsis::physics
