// APSIS_SEEDS=100-399 runs those seeds in place of the usual few. With APSIS_SHRINK=1, a program
// that fails is cut down before it is shown, which takes some hundreds of compiles.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>

#include "generated/sample.h"
#include "os/paths.h"
#include "os/process.h"
#include "support/folder.h"

namespace apsis::generated {
namespace {

std::string whole_source(const Expectation& expected) {
  return testing::contents_of(APSIS_PRELUDE) + expected.source;
}

os::Finished run(const Expectation& expected, bool optimised) {
  const testing::Folder folder;
  folder.write("main.aps", whole_source(expected));
  os::Launch launch{
      .command = {APSIS_PROGRAM, "run", "main.aps"},
      .folder = folder.path(),
      .environment = {"APSIS_CHECK_LEAKS=1", "APSIS_CACHE=" + (folder.path() / "cache").string()},
      .timeout = 120};
  if (!optimised) {
    launch.command.emplace_back("--unoptimised");
  }
  return os::run_process(launch).value();
}

/// Empty if the run was right. It holds no numbers, so that it stays the same as a program shrinks.
std::string fault_in(const os::Finished& finished, const Expectation& expected) {
  std::string message = finished.err.substr(0, finished.err.find('\n'));
  std::erase_if(message, [](char letter) { return letter >= '0' && letter <= '9'; });
  const bool traps = !expected.trap.empty();
  if (finished.status != (traps ? 1 : 0) || message.find(expected.trap) == std::string::npos) {
    return fmt::format("wrong ending ({}) {}", finished.how_it_ended(), message);
  }
  return finished.out == expected.output ? "" : "wrong output " + message;
}

std::string report(Sample sample, bool optimised, const std::string& fault) {
  if (!os::environment("APSIS_SHRINK").empty()) {
    sample.shrink([&](const Expectation& smaller) {
      return fault_in(run(smaller, optimised), smaller) == fault;
    });
  }
  const Expectation& expected = sample.expectation();
  const os::Finished finished = run(expected, optimised);
  return fmt::format("{}: {}\n{}--- expected\n{}{}\n--- printed\n{}{}",
                     optimised ? "optimised" : "unoptimised", fault, whole_source(expected),
                     expected.output, expected.trap, finished.out, finished.err);
}

auto seeds() {
  int first = 1;
  int last = 8;
  char dash = 0;
  if (std::istringstream text{std::string(os::environment("APSIS_SEEDS"))}; text >> first) {
    last = first;
    text >> dash >> last;
  }
  return ::testing::Range(first, last + 1);
}

class GeneratedProgram : public ::testing::TestWithParam<int> {};

TEST_P(GeneratedProgram, DoesWhatTheEvaluatorSaysAndLeaksNothing) {
  const Sample sample(GetParam());
  std::vector<std::string> traps;
  for (const bool optimised : {false, true}) {
    const os::Finished finished = run(sample.expectation(), optimised);
    const std::string fault = fault_in(finished, sample.expectation());
    ASSERT_TRUE(fault.empty()) << report(sample, optimised, fault);
    traps.push_back(finished.err.substr(0, finished.err.find('\n')));
  }
  EXPECT_EQ(traps[0], traps[1]);
}

INSTANTIATE_TEST_SUITE_P(Seed, GeneratedProgram, seeds(), ::testing::PrintToStringParamName());

TEST(Sample, IsTheSameForOneSeed) {
  EXPECT_EQ(Sample(5).expectation().source, Sample(5).expectation().source);
  EXPECT_NE(Sample(5).expectation().source, Sample(6).expectation().source);
}

TEST(Sample, ShrinksToLittleMoreThanItsFault) {
  const auto prints = [](const Expectation& expected) { return !expected.output.empty(); };
  Sample sample(1);
  const size_t before = sample.expectation().source.size();
  sample.shrink(prints);
  EXPECT_TRUE(prints(sample.expectation()));
  EXPECT_LT(sample.expectation().source.size(), before / 5);
}

}  // namespace
}  // namespace apsis::generated
