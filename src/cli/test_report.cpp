#include "cli/test_report.h"

#include <algorithm>

#include "base/escape.h"
#include "host/text.h"

namespace apsis::cli {
namespace {

/// Text that is safe both in an attribute and between tags.
std::string xml(std::string_view raw) {
  std::string escaped;
  for (const char character : escape_controls(host::repaired_utf8(raw), "\n\t")) {
    if (std::string_view("&<>\"\n\t").find(character) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(character));
    } else {
      escaped += character;
    }
    // XML has no way to hold U+FFFE or U+FFFF.
    if (escaped.ends_with("\xEF\xBF\xBE") || escaped.ends_with("\xEF\xBF\xBF")) {
      escaped.back() = '\xBD';
    }
  }
  return escaped;
}

/// The message of the last error in a test's output.
std::string_view cause_in(std::string_view output) {
  constexpr std::string_view mark = ": error: ";
  const size_t start = output.rfind(mark);
  output.remove_prefix(start == std::string_view::npos ? 0 : start + mark.size());
  return output.substr(0, output.find('\n'));
}

std::string junit_case(const TestResult& result) {
  const std::string body = result.passed
                               ? fmt::format("<system-out>{}</system-out>", xml(result.output))
                               : fmt::format(R"(<failure message="{}">{}</failure>)",
                                             xml(cause_in(result.output)), xml(result.output));
  return fmt::format(
      R"(    <testcase name="{0}" classname="{1}" file="{1}" line="{2}" time="{3:.3f}">{4})"
      "</testcase>\n",
      xml(result.title), xml(result.location.file), result.location.line, result.seconds, body);
}

}  // namespace

std::string summary_of(const TestResult& result) {
  if (result.passed) {
    return fmt::format("ok      {}\n", escape_controls(result.title));
  }
  return fmt::format("FAILED  {}\n{}\n", escape_controls(result.title),
                     escape_controls(result.output, "\n\t"));
}

std::string junit_report(std::string_view name, std::span<const TestResult> results) {
  std::string cases;
  double seconds = 0;
  for (const TestResult& result : results) {
    cases += junit_case(result);
    seconds += result.seconds;
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuites {0}>\n  <testsuite {0}>\n{1}  </testsuite>\n</testsuites>\n",
      fmt::format(R"(name="{}" tests="{}" failures="{}" errors="0" time="{:.3f}")", xml(name),
                  results.size(), std::ranges::count(results, false, &TestResult::passed), seconds),
      cases);
}

}  // namespace apsis::cli
