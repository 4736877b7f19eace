#pragma once

#include "cli/command.h"

namespace apsis::cli {

Command bench_command();

}  // namespace apsis::cli
