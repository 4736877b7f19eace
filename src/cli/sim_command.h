#pragma once

#include "cli/command.h"

namespace apsis::cli {

Command sim_command();

}  // namespace apsis::cli
