#pragma once

#include <span>

#include "physics/state/state.h"

namespace apsis::physics {

/// Gives each watch, which must be of two boxes, the slack along the axis that parts them most.
/// Most pairs in a moving pile are apart, and this shows so for many at once.
void measure_box_gaps(const State& state, std::span<Watch* const> watches);

}  // namespace apsis::physics
