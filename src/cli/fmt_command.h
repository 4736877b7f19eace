#pragma once

#include "cli/command.h"

namespace apsis::cli {

Command fmt_command();

}  // namespace apsis::cli
