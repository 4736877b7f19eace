#pragma once

#include <span>
#include <string>

#include "base/result.h"

namespace apsis::cli {

struct TestResult {
  std::string title;
  Location location;
  bool passed = false;
  double seconds = 0;

  /// All that it wrote to stdout and stderr. If it failed, the cause is at the end.
  std::string output;
};

/// A line for the terminal and, after a failure, the test's output.
std::string summary_of(const TestResult& result);

/// The results as JUnit XML, in one suite called `name`.
std::string junit_report(std::string_view name, std::span<const TestResult> results);

}  // namespace apsis::cli
