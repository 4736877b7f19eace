#pragma once

#include "cli/command.h"
#include "world/world.h"

namespace apsis::cli {

Command sim_command();

/// Prints what `sim --json` does.
Exit print_report(const world::World& world, double step_ms, Entity viewer = {});

}  // namespace apsis::cli
