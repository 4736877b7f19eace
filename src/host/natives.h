#pragma once

#include <string>
#include <vector>

#include "runtime/native.h"

// The C++ side of the standard library's modules that reach outside a script or parse data. One
// that can fail has a last parameter `error`, which it leaves empty if it does not.

namespace apsis::host {

/// What `runtime::RunOptions::host` points to.
struct Host {
  std::vector<std::string> arguments;

  /// What has been read from stdin, and how much of that the script has had.
  std::string input;
  size_t input_taken = 0;
};

using Natives = std::vector<runtime::Native>;

/// All of those below.
Natives natives();

Natives console_natives();
Natives data_natives();
Natives file_natives();
Natives process_natives();
Natives time_natives();

}  // namespace apsis::host
