#pragma once

#include "cli/command.h"

namespace apsis::cli {

Command check_command();

}  // namespace apsis::cli
