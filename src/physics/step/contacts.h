#pragma once

#include "base/jobs.h"
#include "physics/state/state.h"

namespace apsis::physics {

/// Makes a pair of each two bodies whose boxes have begun to overlap.
void find_new_pairs(State& state, Jobs& jobs);

/// The narrow phase: gives each watched pair the contact that it needs for this step, wakes what is
/// touched, and drops the pairs whose boxes have parted.
void update_contacts(State& state, Jobs& jobs);

}  // namespace apsis::physics
