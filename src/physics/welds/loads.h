#pragma once

#include "physics/state/state.h"

namespace apsis::physics {

/// Gives each of an assembly's welds the load that it bore in this step: what its members needed,
/// besides gravity, forces, contacts and joints, to move as they did. Welds that form a loop share
/// a load as equal stiff springs would.
void find_weld_loads(State& state, const Assembly& assembly);

}  // namespace apsis::physics
