#pragma once

#include <cstdint>

#include "physics/state/state.h"

// Assemblies are taken apart as soon as one of their welds or members changes, and formed again
// only when they are next needed. So making or breaking many welds at once takes linear time.

namespace apsis::physics {

/// Takes apart the assembly that a body is in, and any that it anchors.
void loosen(State& state, uint32_t body);

/// Forms the assemblies of all the bodies that have been loosened. Each keeps its momentum.
void form_assemblies(State& state);

}  // namespace apsis::physics
