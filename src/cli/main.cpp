#include <array>

#include "cli/bench_command.h"
#include "cli/build_command.h"
#include "cli/check_command.h"
#include "cli/fmt_command.h"
#include "cli/run_command.h"
#include "cli/sim_command.h"
#include "cli/test_command.h"

int main(int argument_count, char** arguments) {
  namespace cli = apsis::cli;
  const std::array commands{
      cli::run_command(), cli::sim_command(),   cli::check_command(), cli::test_command(),
      cli::fmt_command(), cli::build_command(), cli::bench_command(),
  };
  return static_cast<int>(cli::run_program(commands, argument_count, arguments));
}
