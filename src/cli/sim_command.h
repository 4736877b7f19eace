#pragma once

#include "cli/command.h"
#include "world/report.h"

namespace apsis::cli {

Command sim_command();

/// Prints what `sim --json` does.
Exit print_report(const world::World& world, const world::Report& report);

}  // namespace apsis::cli
