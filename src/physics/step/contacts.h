#pragma once

#include "base/jobs.h"
#include "physics/state/state.h"

namespace apsis::physics {

/// Makes a pair of each two bodies whose boxes have begun to overlap.
void find_new_pairs(State& state, Jobs& jobs);

/// The narrow phase: gives each watched pair the contact that it needs for this step, wakes what is
/// touched, and gives the pairs whose boxes have parted.
std::vector<uint32_t> update_contacts(State& state, Jobs& jobs);

/// Brings `Link::kind` up to date, since a block of contacts is as slow as the one with most
/// points.
void count_points(State& state, Jobs& jobs);

/// Removes those pairs and tidies the broad phase. It touches nothing that the solver's plan reads.
void tidy_pairs(State& state, std::span<const uint32_t> parted);

}  // namespace apsis::physics
