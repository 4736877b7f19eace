#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdio>

#include "support/folder.h"

namespace apsis::testing {

struct Outcome {
  /// -1 if a signal ended it.
  int status = -1;
  std::string out;
  std::string err;
};

/// Runs the real `apsis` in a folder of its own.
class Program : public ::testing::Test {
 protected:
  /// A shell splits `arguments`.
  Outcome apsis(std::string_view arguments) const {
    const std::string command =
        fmt::format("cd '{}' && APSIS_CACHE=.cache exec >.out 2>.err '{}' {}",
                    folder.path().string(), APSIS_PROGRAM, arguments);
    const int status = pclose(popen(command.c_str(), "w"));
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents_of(folder.path() / ".out"),
            contents_of(folder.path() / ".err")};
  }

  Folder folder;
};

}  // namespace apsis::testing
