#pragma once

#include <filesystem>
#include <string>

#include "harness/markers.h"

namespace apsis::testing {

struct Trial {
  /// What `apsis` is given, as an absolute path.
  std::filesystem::path path;
  Markers markers;

  bool unoptimised_only = false;

  /// An example in the docs may show only that something compiles and runs.
  bool may_be_silent = false;
};

/// Puts a program through the real `apsis`, optimised and not. Gives how it differs from its
/// markers; empty if it does not.
std::string run_trial(const Trial& trial, const std::filesystem::path& apsis);

}  // namespace apsis::testing
