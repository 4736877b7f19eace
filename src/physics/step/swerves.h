#pragma once

#include <span>

#include "base/jobs.h"
#include "physics/state/state.h"

namespace apsis::physics {

/// Contacts are sought along the path that a body has as the step begins. One that is struck or
/// deflected takes another, on which nothing would stop it. So this puts each such body back at the
/// first surface that its centre passed through, where the next step's contact meets it.
void stop_swerved_bodies(State& state, std::span<const uint32_t> swerved, Jobs& jobs);

}  // namespace apsis::physics
