#include "harness/trial.h"

#include <algorithm>

#include "os/process.h"
#include "support/folder.h"

namespace apsis::testing {
namespace {

namespace fs = std::filesystem;

constexpr double most_seconds = 300;

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Each error with its notes and advice. Quoted source is left out, since it holds the marker.
std::vector<std::string> errors_in(std::string_view text) {
  std::vector<std::string> errors;
  for (const std::string& line : lines_of(text)) {
    const size_t first = line.find_first_not_of(" 0123456789");
    if (first != std::string::npos && line[first] == '|') {
      continue;
    }
    if (line.starts_with("error: ") || (!line.starts_with(' ') && has(line, ": error: "))) {
      errors.emplace_back();
    }
    if (!errors.empty()) {
      errors.back() += line + "\n";
    }
  }
  return errors;
}

bool matches(const std::string& error, const Marked& marked) {
  const std::string place = error.substr(0, error.find("error: "));
  const bool has_line = std::ranges::count(place, ':') > 1;
  return (!has_line ||
          place.starts_with(fmt::format("{}:{}:", marked.file.string(), marked.line))) &&
         has(std::string_view(error).substr(place.size()), marked.text);
}

std::string compare_errors(std::string_view text, const std::vector<Marked>& expected) {
  const std::vector<std::string> errors = errors_in(text);
  std::string wrong;
  for (const Marked& marked : expected) {
    if (std::ranges::none_of(errors,
                             [&](const std::string& one) { return matches(one, marked); })) {
      wrong +=
          fmt::format("missing at {}:{}: {}\n", marked.file.string(), marked.line, marked.text);
    }
  }
  for (const std::string& error : errors) {
    if (std::ranges::none_of(expected, [&](const Marked& one) { return matches(error, one); })) {
      wrong += "unexpected: " + error.substr(0, error.find('\n') + 1);
    }
  }
  if (wrong.empty() && errors.size() > expected.size()) {
    wrong = fmt::format("{} errors for {} markers\n", errors.size(), expected.size());
  }
  return wrong;
}

std::string compare_output(const std::string& output, const std::string& expected) {
  if (output == expected) {
    return "";
  }
  const std::vector<std::string> got = lines_of(output);
  const std::vector<std::string> wanted = lines_of(expected);
  const auto [line, wanted_line] = std::ranges::mismatch(got, wanted);
  return fmt::format("line {} of stdout differs\n  expected: {}\n  printed:  {}\n",
                     line - got.begin() + 1,
                     wanted_line == wanted.end() ? "(the end)" : *wanted_line,
                     line == got.end() ? "(the end)" : *line);
}

std::string compare_status(const os::Finished& finished, int expected) {
  return finished.status == expected && !finished.timed_out
             ? ""
             : fmt::format("it {}; expected status {}\n", finished.how_it_ended(), expected);
}

class Runner {
 public:
  Runner(const Trial& trial, const fs::path& apsis)
      : trial_(trial), markers_(trial.markers), apsis_(apsis) {}

  std::string run() const {
    if (!markers_.errors.empty()) {
      return start({markers_.errors_need_run ? "run" : "check"}, &Runner::judge_errors);
    }
    if (markers_.has_main && markers_.output.empty() && markers_.traps.empty() &&
        markers_.error_texts.empty() && markers_.status == 0 && !markers_.has_tests &&
        !trial_.may_be_silent) {
      return "it has no markers, so it asserts nothing\n";
    }
    std::string wrong = run_at({"--unoptimised"});
    return wrong.empty() && !trial_.unoptimised_only ? run_at({}) : wrong;
  }

 private:
  using Judge = std::string (Runner::*)(const os::Finished&) const;

  std::string run_at(std::vector<std::string> command) const {
    std::string wrong;
    command.insert(command.begin(), "run");
    if (markers_.has_main || !markers_.has_tests) {
      wrong = start(command, &Runner::judge_main);
    }
    command[0] = "test";
    return wrong.empty() && markers_.has_tests ? start(command, &Runner::judge_tests) : wrong;
  }

  std::string start(std::vector<std::string> command, Judge judge) const {
    const std::string shown = command[0] + (command.size() > 1 ? " " + command[1] : "");
    command.insert(command.end(), markers_.flags.begin(), markers_.flags.end());
    command.push_back(trial_.path);
    if (command[0] == "run") {
      command.emplace_back("--");
      command.insert(command.end(), markers_.arguments.begin(), markers_.arguments.end());
    }
    command.insert(command.begin(), apsis_);
    const Folder work;
    const Result<os::Finished> finished = os::run_process(
        {.command = command,
         .input = markers_.input,
         .folder = work.path(),
         .environment = {"APSIS_CHECK_LEAKS=1", "APSIS_CACHE=" + cache_.path().string()},
         .timeout = most_seconds});
    if (!finished) {
      return to_string(finished.error()) + "\n";
    }
    const std::string wrong = (this->*judge)(*finished);
    return wrong.empty() ? "" : fmt::format("apsis {}: {}{}", shown, wrong, finished->err);
  }

  std::string compare_error_texts(const std::string& text) const {
    std::string unquoted;
    for (const std::string& line : lines_of(text)) {
      unquoted += line.substr(0, line.find("// stderr:")) + "\n";
    }
    std::string wrong;
    for (const std::string& part : markers_.error_texts) {
      wrong += has(unquoted, part) ? "" : fmt::format("missing from stderr: {}\n", part);
    }
    return wrong;
  }

  std::string judge_errors(const os::Finished& finished) const {
    return compare_status(finished, 1) + compare_errors(finished.err, markers_.errors) +
           compare_error_texts(finished.err);
  }

  std::string judge_main(const os::Finished& finished) const {
    std::string wrong = compare_status(finished, markers_.traps.empty() ? markers_.status : 1) +
                        compare_output(finished.out, markers_.output) +
                        compare_error_texts(finished.err);
    if (!markers_.traps.empty()) {
      wrong += compare_errors(finished.err, markers_.traps);
    } else if ((markers_.error_texts.empty() && !finished.err.empty()) ||
               has(finished.err, "bytes were never freed")) {
      wrong += "it wrote to stderr\n";
    }
    return wrong;
  }

  std::string judge_tests(const os::Finished& finished) const {
    const std::vector<Marked> traps = markers_.has_main ? std::vector<Marked>() : markers_.traps;
    std::string wrong = compare_status(finished, traps.empty() ? 0 : 1);
    wrong += traps.empty() ? "" : compare_errors(finished.out, traps);
    wrong += finished.out.starts_with("0 passed") ? "no test ran\n" : "";
    return wrong.empty() ? "" : wrong + finished.out;
  }

  const Trial& trial_;
  const Markers& markers_;
  const fs::path& apsis_;
  Folder cache_;
};

}  // namespace

std::string run_trial(const Trial& trial, const fs::path& apsis) {
  return Runner(trial, apsis).run();
}

}  // namespace apsis::testing
