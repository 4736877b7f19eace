#pragma once

#include "base/jobs.h"
#include "physics/state/state.h"

namespace apsis::physics {

/// Brings up to date what the solver's plan is sorted by. It changes the speed and the order of the
/// work, so it is only for steps in which the plan must be made afresh anyway.
void arrange_for_solver(State& state, Jobs& jobs);

}  // namespace apsis::physics
