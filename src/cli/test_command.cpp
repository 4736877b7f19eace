#include "cli/test_command.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>

#include "base/escape.h"
#include "base/jobs.h"
#include "cli/scripts.h"
#include "cli/test_report.h"
#include "host/natives.h"
#include "host/standalone.h"
#include "os/files.h"
#include "os/process.h"
#include "os/temporary.h"
#include "runtime/library.h"

namespace apsis::cli {
namespace {

constexpr size_t most_output_bytes = size_t{1} << 20U;

struct Arguments {
  std::string path = ".";
  std::string filter;
  bool list = false;
  std::string junit;
  int64_t jobs = 0;
  int64_t timeout = 60;
  ScriptOptions script;
};

struct Chosen {
  /// Among the library's tests.
  size_t number;
  runtime::Test test;
};

std::vector<Chosen> choose(const std::vector<runtime::Test>& tests, const std::string& filter) {
  std::vector<Chosen> chosen;
  for (size_t number = 0; number < tests.size(); ++number) {
    if (tests[number].title.find(filter) != std::string::npos) {
      chosen.push_back({number, tests[number]});
    }
  }
  return chosen;
}

/// Why a test failed, unless its output ends with that.
std::string cause_of_failure(const Result<os::Finished>& finished, int64_t timeout) {
  if (!finished) {
    return finished.error().message;
  }
  if (finished->timed_out) {
    return fmt::format("the test ran for more than {} s; --timeout allows longer", timeout);
  }
  const bool has_trapped =
      finished->status == 1 && finished->err.find("error: ") != std::string::npos;
  return has_trapped ? "" : "the test " + finished->how_it_ended();
}

TestResult run_test(const Chosen& chosen, const std::string& library, int64_t timeout) {
  const auto start = std::chrono::steady_clock::now();
  const Result<os::Finished> finished = os::run_process(
      {.command = {host::runner_path(), library, std::to_string(chosen.number), "0"},
       .most_output_bytes = most_output_bytes,
       .timeout = static_cast<double>(timeout)});
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  TestResult result{chosen.test.title, chosen.test.location, finished && finished->succeeded(),
                    taken.count()};
  const auto add = [&](const std::string& text) {
    result.output += text.empty() || text.ends_with('\n') ? text : text + "\n";
  };
  if (finished) {
    add(finished->out);
    add(finished->output_is_cut ? "(the rest of the output is left out)" : "");
    add(finished->err);
  }
  if (const std::string cause = cause_of_failure(finished, timeout);
      !result.passed && !cause.empty()) {
    add(to_string(Error{cause, chosen.test.location}));
  }
  return result;
}

/// Prints each result once those before it are in.
std::vector<TestResult> run_tests(const std::vector<Chosen>& tests, const std::string& library,
                                  const Arguments& arguments) {
  std::vector<TestResult> results(tests.size());
  std::vector<bool> is_done(tests.size());
  std::atomic<size_t> started = 0;
  size_t printed = 0;
  std::mutex mutex;
  Jobs jobs(static_cast<int>(arguments.jobs));
  jobs.for_ranges(tests.size(), 1, [&](size_t /*begin*/, size_t /*end*/) {
    const size_t next = started++;
    results[next] = run_test(tests[next], library, arguments.timeout);
    const std::lock_guard lock(mutex);
    is_done[next] = true;
    for (; printed < tests.size() && is_done[printed]; ++printed) {
      print(summary_of(results[printed]));
    }
  });
  return results;
}

Exit report(const std::vector<TestResult>& results, const Arguments& arguments) {
  const auto passed = static_cast<size_t>(std::ranges::count(results, true, &TestResult::passed));
  const Exit printed =
      print(fmt::format("{} passed, {} failed.\n", passed, results.size() - passed));
  if (!arguments.junit.empty()) {
    const Result<> written = os::write_file(arguments.junit, junit_report(arguments.path, results));
    if (!written) {
      return fail(written.error());
    }
  }
  return passed == results.size() ? printed : Exit::failure;
}

Exit test(const Arguments& arguments) {
  if (names_source(arguments.junit)) {
    return misuse(fmt::format("--junit is `{}`; name the report, not a script or a data file",
                              arguments.junit));
  }
  const Checked<Compiled> compiled = compile(arguments.path, arguments.script, Product::tests);
  if (!compiled) {
    return fail(compiled.error());
  }
  // A copy, since the cache may drop its own during a long run.
  const os::Descriptor copy = os::file_in_memory(compiled->library);
  const std::string path = copy.share();
  const Result<runtime::Library> library = runtime::Library::load(path, host::natives());
  if (!library) {
    return fail(library.error());
  }
  const std::vector<Chosen> tests = choose(library->tests(), arguments.filter);
  if (tests.empty() && !arguments.filter.empty()) {
    return fail(Error{fmt::format("no test has `{}` in its title", arguments.filter), {}});
  }
  if (!arguments.list) {
    return report(run_tests(tests, path, arguments), arguments);
  }
  std::string titles;
  for (const Chosen& chosen : tests) {
    titles += escape_controls(chosen.test.title) + "\n";
  }
  return print(titles);
}

std::function<Exit()> declare(Options& options) {
  const auto arguments = std::make_shared<Arguments>();
  options.text("path", arguments->path, "A project's folder or a script");
  options.text("--filter", arguments->filter, "Only the tests with this text in their titles");
  options.flag("--list", arguments->list, "Print the titles, and run nothing");
  options.text("--junit", arguments->junit, "Write the results to this file as JUnit XML");
  options.number("--jobs", arguments->jobs, 0, Jobs::most_threads,
                 "Tests to run at once; by default, one for each core");
  options.number("--timeout", arguments->timeout, 0, 1'000'000,
                 "Seconds that a test may take; 60 by default, and 0 for no limit");
  arguments->script.declare(options);
  return [arguments] { return test(*arguments); };
}

}  // namespace

Command test_command() {
  return {"test", "Run the test blocks of a project or script", declare};
}

}  // namespace apsis::cli
