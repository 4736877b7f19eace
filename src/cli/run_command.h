#pragma once

#include "cli/command.h"

namespace apsis::cli {

Command run_command();

}  // namespace apsis::cli
