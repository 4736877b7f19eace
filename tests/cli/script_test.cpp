#include <gmock/gmock.h>

#include <future>

#include "cli/program.h"
#include "os/process.h"

namespace apsis::testing {
namespace {

namespace fs = std::filesystem;

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

constexpr std::string_view echo = R"(use std.process
fn main() -> int {
  print(process.arguments())
  return process.arguments().len
}
)";

class Script : public Program {
 protected:
  std::vector<fs::path> cache_entries() const {
    return {fs::directory_iterator(folder.path() / ".cache"), fs::directory_iterator()};
  }
};

TEST_F(Script, RunPassesArgumentsAsTheyAreAndGivesMainsStatus) {
  folder.write("-My Echo.APS", echo);
  const Outcome outcome = apsis("run './-My Echo.APS' -- --help '' ++ '[a,b]' --");
  EXPECT_EQ(outcome.out, R"(["--help", "", "++", "[a,b]", "--"])"
                         "\n");
  EXPECT_EQ(outcome.status, 5);
}

TEST_F(Script, AStatusThatTheSystemWouldReadAsSuccessIsAFailure) {
  folder.write("main.aps", "fn main() -> int { return 256 }");
  EXPECT_EQ(apsis("run main.aps").status, 255);
}

TEST_F(Script, OutputThatCannotBeWrittenIsAFailure) {
  folder.write("main.aps", "fn main() { print(1) }");
  const Outcome outcome = apsis("run main.aps >/dev/full");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write the output"));
}

TEST_F(Script, EveryCommandReportsTheSameErrors) {
  folder.write("main.aps", "fn main() {\n  print(one)\n  print(two)\n}\n");
  const Outcome checked = apsis("check main.aps");
  EXPECT_THAT(checked.err, AllOf(StartsWith("main.aps:2:9: error: "), HasSubstr("main.aps:3:9: ")));
  for (const char* command : {"check", "run", "test", "build --out program"}) {
    const Outcome outcome = apsis(fmt::format("{} main.aps", command));
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_EQ(outcome.out + outcome.err, checked.err) << command;
    EXPECT_EQ(apsis(fmt::format("{} absent.aps", command)).err,
              "absent.aps: error: there is no such file or folder\n");
  }
  EXPECT_FALSE(fs::exists(folder.path() / "program"));
}

TEST_F(Script, WrongUsageIsRefusedAndOverwritesNothing) {
  folder.write("main.aps", "registry numbers: int from \"numbers\"\nfn main() {}");
  folder.write("numbers", "one = 1");
  for (const char* command :
       {"run main.aps --headless", "run main.aps extra", "run . -- 1", "run . --unoptimised",
        "build main.aps", "build main.aps --out main.aps", "build main.aps --out ./numbers",
        "test --junit main.aps", "test main.aps --timeout -1"}) {
    EXPECT_EQ(apsis(command).status, 2) << command;
  }
  EXPECT_EQ(apsis("check main.aps").out, "No errors.\n");
}

TEST_F(Script, CheckReportsAProjectsScriptsBesideItsScenes) {
  folder.write("apsis.toml", "format = 1\n");
  folder.write("src/geo/geo.aps", "");
  EXPECT_EQ(apsis("check").out, "No errors.\n");
  folder.write("src/geo/geo.aps", "\nconst A = nothing\n");
  folder.write("scenes/main.toml", "format = 1\nentty = 1\n");
  EXPECT_THAT(apsis("check").err, AllOf(HasSubstr("scenes/main.toml:2:1: error: "),
                                        HasSubstr("src/geo/geo.aps:2:11: error: ")));
}

TEST_F(Script, AMistakeInTheProjectFileIsReportedOnceByEveryCommand) {
  folder.write("src/main.aps", "fn main() {}");
  for (const char* mistake : {"[module.main]\n", "[modules.main]\nuse = []\n", "[modules\n"}) {
    folder.write("apsis.toml", mistake);
    for (const char* command : {"check", "check src/main.aps", "run src/main.aps", "test"}) {
      const Outcome outcome = apsis(command);
      EXPECT_THAT(outcome.err, StartsWith("apsis.toml:")) << command;
      EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    }
  }
}

TEST_F(Script, UnsafeCodeNeedsItsFlagEvenOnceItIsCached) {
  folder.write("main.aps",
               "extern fn labs(x: int) -> int\nfn main() { unsafe { print(labs(-3)) } }");
  EXPECT_EQ(apsis("run main.aps --allow-unsafe").out, "3\n");
  EXPECT_EQ(apsis("run main.aps").status, 1);
}

TEST_F(Script, TheCacheIsUsedUntilAScriptOrADataFileChanges) {
  const auto write_main = [&](int factor) {
    folder.write("main.aps", fmt::format("registry numbers: int from \"n.toml\"\n"
                                         "fn main() {{ print(numbers.n * {}) }}",
                                         factor));
  };
  write_main(2);
  folder.write("n.toml", "n = 3");
  EXPECT_EQ(apsis("run main.aps").out, "6\n");
  // Storing it again would break this link.
  fs::create_hard_link(cache_entries().at(0), folder.path() / "link");
  write_main(2);
  EXPECT_EQ(apsis("run main.aps").out, "6\n");
  EXPECT_EQ(fs::hard_link_count(folder.path() / "link"), 2);
  EXPECT_EQ(cache_entries().size(), 1);

  folder.write("n.toml", "n = 4");
  EXPECT_EQ(apsis("run main.aps").out, "8\n");
  write_main(3);
  EXPECT_EQ(apsis("run main.aps").out, "12\n");
}

TEST_F(Script, ADamagedOrUnusableCacheChangesNothing) {
  folder.write("main.aps", "fn main() { print(6 * 7) }");
  EXPECT_EQ(apsis("run main.aps").out, "42\n");
  fs::resize_file(cache_entries().at(0), 2000);
  EXPECT_EQ(apsis("run main.aps").out, "42\n");
  fs::remove_all(folder.path() / ".cache");
  folder.write(".cache", "not a folder");
  const Outcome outcome = apsis("run main.aps");
  EXPECT_EQ(outcome.out + outcome.err, "42\n");
}

TEST_F(Script, RunsAtTheSameTimeShareOneEntry) {
  folder.write("main.aps", "fn main() { print(6 * 7) }");
  const os::Launch launch{.command = {APSIS_PROGRAM, "run", "main.aps"},
                          .folder = folder.path(),
                          .environment = {"APSIS_CACHE=.cache"}};
  std::array<std::future<Result<os::Finished>>, 6> runs;
  for (auto& run : runs) {
    run = std::async(std::launch::async, os::run_process, launch);
  }
  for (auto& run : runs) {
    const os::Finished finished = run.get().value();
    EXPECT_EQ(finished.out + finished.err, "42\n");
  }
  EXPECT_EQ(cache_entries().size(), 1);
}

TEST_F(Script, ABuiltProgramRunsAloneAndOpensOnlyTheLibrariesOfCAndCpp) {
  folder.write("from/echo.aps", echo);
  ASSERT_EQ(apsis("build from/echo.aps --out from/echo").status, 0);
  const Folder elsewhere;
  const fs::path program = elsewhere.path() / "moved";
  fs::rename(folder.path() / "from/echo", program);
  fs::remove_all(folder.path());

  const os::Finished finished = os::run_process({.command = {program, "a b", "--libraries"},
                                                 .environment = {"LD_DEBUG=libs"}})
                                    .value();
  EXPECT_EQ(finished.out, "[\"a b\", \"--libraries\"]\n");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("find library=libc.so"));
  for (const char* library : {"sleef", "tbb.", "fmt", "xxhash", "hwy", "LLVM", "SDL"}) {
    EXPECT_THAT(finished.err, Not(HasSubstr(fmt::format("find library=lib{}", library))));
  }

  fs::resize_file(program, fs::file_size(program) - 1);
  EXPECT_THAT(os::run_process({.command = {program}})->err, HasSubstr("is incomplete"));
}

class Tests : public Program {
 protected:
  Tests() {
    folder.write("a.aps", R"(use std.process
test "sums" { expect(1 + 1 == 2) }
test "a <wrong> & \"odd\" \u{1b} sum" {
  print("]]> \0 \u{ffff}")
  expect([1, 2].sum() == 4)
}
test "leaves" { process.exit(3) }
test "products" { expect(2 * 3 == 6) }
)");
  }
};

TEST_F(Tests, AFailureShowsItsOutputAndBothSidesAndTheRestStillRun) {
  const Outcome outcome = apsis("test a.aps --jobs 3");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              AllOf(StartsWith("ok      sums\nFAILED  a <wrong> & \"odd\" \\x1b sum\n]]> \\x00"),
                    HasSubstr("a.aps:5:3: error: expect([1, 2].sum() == 4)"), HasSubstr("left: 3"),
                    HasSubstr("right: 4"), HasSubstr("error: the test ended with status 3"),
                    EndsWith("ok      products\n2 passed, 2 failed.\n")));
}

TEST_F(Tests, FilterAndListChooseByTitle) {
  EXPECT_EQ(apsis("test a.aps --list --filter sum").out, "sums\na <wrong> & \"odd\" \\x1b sum\n");
  const Outcome outcome = apsis("test a.aps --filter prod");
  EXPECT_EQ(outcome.out, "ok      products\n1 passed, 0 failed.\n");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(apsis("test a.aps --filter misspelt").status, 1);
}

TEST_F(Tests, TheJUnitReportHoldsTheUsersTextAsText) {
  EXPECT_EQ(apsis("test a.aps --junit report.xml").status, 1);
  EXPECT_THAT(contents_of(folder.path() / "report.xml"),
              AllOf(HasSubstr(R"(<testsuite name="a.aps" tests="4" failures="2")"),
                    HasSubstr(R"(name="a &#60;wrong&#62; &#38; &#34;odd&#34; \x1b sum")"),
                    HasSubstr(R"(file="a.aps" line="3")"),
                    HasSubstr("<failure message=\"expect([1, 2].sum() == 4) failed"),
                    HasSubstr("]]&#62; \\x00 \xEF\xBF\xBD")));
}

TEST_F(Tests, OneThatNeverEndsIsStopped) {
  folder.write("b.aps", "test \"spins\" {\n  print(\"started\")\n  while true {}\n}\n");
  const Outcome outcome = apsis("test b.aps --timeout 1");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("started\nb.aps:1:"), HasSubstr("more than 1 s")));
}

TEST_F(Tests, AProjectRunsThoseOfEveryModuleAndNoneOfTheLibrarys) {
  folder.write("apsis.toml", "format = 1\n");
  folder.write("src/geo/geo.aps", "use std.random\ntest \"inner\" { expect(true) }");
  folder.write("src/main.aps", "test \"outer\" { expect(true) }");
  EXPECT_EQ(apsis("test").out, "ok      outer\nok      inner\n2 passed, 0 failed.\n");
}

}  // namespace
}  // namespace apsis::testing
