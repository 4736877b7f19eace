#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace apsis::testing {

/// A block of script in a page of the docs, made into a program.
struct Example {
  /// That of its opening fence.
  int line = 0;

  /// As the page has it.
  std::string text;

  /// By path: the script with its statements put in `main`, and the files that the page lays
  /// beside it.
  std::map<std::string, std::string> files;
  std::string main_path;
};

std::vector<Example> examples_in(std::string_view page);

}  // namespace apsis::testing
