#pragma once

#include <vector>

#include "physics/state/state.h"

namespace apsis::physics {

/// Describes a contact that stopped an approach at `speed`, unless that was the tail of one from
/// the step before. The bodies must still be as the step began.
void report_impact(State& state, uint32_t index, float speed, std::vector<Impact>& impacts);

}  // namespace apsis::physics
