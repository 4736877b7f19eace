#pragma once

#include "physics/state/state.h"

namespace apsis::physics {

/// Gives a body these locks in place of any that it has.
void set_locks(State& state, Body& body, const Locks& locks);
Locks locks_of(const State& state, const Body& body);

/// Takes from a body's velocity what its lock forbids, and fits the lock to its present inertia. It
/// may be called for many bodies at once.
void enforce_lock(State& state, Body& body);

}  // namespace apsis::physics
