#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"

namespace apsis::os {

/// Where a process's stdout and stderr go.
enum class Output : uint8_t { shared, captured };

struct Launch {
  /// The program and its arguments, which no shell sees. A bare name is looked for in `PATH`.
  std::vector<std::string> command;

  /// All of its stdin; without it, it shares ours.
  std::optional<std::string> input = "";

  Output output = Output::captured;

  /// Of each captured stream; the rest is dropped.
  size_t most_output_bytes = size_t{1} << 30U;

  /// Ours if empty.
  std::filesystem::path folder;

  /// Each is `NAME=value`, and is set on top of our own.
  std::vector<std::string> environment;

  /// Seconds after which it is killed; 0 for never.
  double timeout = 0;
};

struct Finished {
  bool succeeded() const { return status == 0 && !timed_out; }

  /// Such as "ended by signal 11 (Segmentation fault)".
  std::string how_it_ended() const;

  /// 128 plus the signal's number if one ended it.
  int status = 0;
  int signal = 0;
  bool timed_out = false;
  bool output_is_cut = false;
  std::string out;
  std::string err;
};

/// Starts a program and waits for it and its output to end. Threads may call it at once.
Result<Finished> run_process(const Launch& launch);

/// Turns this process into another program. It returns only if that fails.
Error replace_process(const std::vector<std::string>& command);

}  // namespace apsis::os
