#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace apsis::testing {

/// A message that must be given at a line.
struct Marked {
  std::filesystem::path file;
  int line = 0;
  std::string text;
};

/// What the comments of a script say should happen. CONTRIBUTING.md lists the markers.
struct Markers {
  void read(const std::filesystem::path& file, std::string_view text);

  std::string output;
  std::vector<Marked> errors;
  std::vector<Marked> traps;
  std::vector<std::string> error_texts;
  int status = 0;

  /// Whether `errors` are found only by compiling.
  bool errors_need_run = false;

  std::vector<std::string> flags;
  std::vector<std::string> arguments;
  std::string input;

  bool has_main = false;
  bool has_tests = false;

 private:
  void add(std::string_view kind, Marked marked);
};

/// Without their line breaks, which may be CRLF.
std::vector<std::string> lines_of(std::string_view text);

}  // namespace apsis::testing
