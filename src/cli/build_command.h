#pragma once

#include "cli/command.h"

namespace apsis::cli {

Command build_command();

}  // namespace apsis::cli
