#pragma once

#include "cli/command.h"

namespace apsis::cli {

Command test_command();

}  // namespace apsis::cli
