#include <gmock/gmock.h>

#include "cli/program.h"

namespace apsis::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::StartsWith;

using Fmt = Program;

constexpr std::string_view untidy = "fn main() {\nprint( 1 )// one\n}";
constexpr std::string_view tidy = "fn main() {\n  print(1)  // one\n}\n";

TEST_F(Fmt, RewritesEveryScriptUnderTheCurrentFolder) {
  const auto top = folder.write("a.aps", untidy);
  const auto inner = folder.write("src/geo/B.APS", untidy);
  const auto hidden = folder.write(".cache/c.aps", untidy);
  const auto other = folder.write("notes.txt", untidy);
  EXPECT_EQ(apsis("fmt").status, 0);
  EXPECT_EQ(contents_of(top), tidy);
  EXPECT_EQ(contents_of(inner), tidy);
  EXPECT_EQ(contents_of(hidden), untidy);
  EXPECT_EQ(contents_of(other), untidy);
}

TEST_F(Fmt, TouchesOnlyThePathsGiven) {
  const auto first = folder.write("a.aps", untidy);
  const auto second = folder.write("b/b.aps", untidy);
  const auto third = folder.write("c.aps", untidy);
  EXPECT_EQ(apsis("fmt a.aps b").status, 0);
  EXPECT_EQ(contents_of(first), tidy);
  EXPECT_EQ(contents_of(second), tidy);
  EXPECT_EQ(contents_of(third), untidy);
}

TEST_F(Fmt, CheckNamesTheFirstDifferenceAndWritesNothing) {
  const auto file = folder.write("a.aps", untidy);
  folder.write("b.aps", tidy);
  const Outcome outcome = apsis("fmt --check");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.err, "a.aps:2:1: error: this is not formatted; run `apsis fmt`\n");
  EXPECT_EQ(contents_of(file), untidy);
  EXPECT_EQ(apsis("fmt --check b.aps").status, 0);
}

TEST_F(Fmt, LeavesABrokenFileAloneAndFormatsTheRest) {
  const auto broken = folder.write("a.aps", "fn main() {\nprint(1\n}");
  const auto sound = folder.write("b.aps", untidy);
  const Outcome outcome = apsis("fmt");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, StartsWith("a.aps:2:6: error: this `(` is never closed"));
  EXPECT_EQ(contents_of(broken), "fn main() {\nprint(1\n}");
  EXPECT_EQ(contents_of(sound), tidy);
}

TEST_F(Fmt, DoesNotRewriteATidyFile) {
  const auto file = folder.write("a.aps", tidy);
  const auto past = fs::last_write_time(file) - std::chrono::hours(1);
  fs::last_write_time(file, past);
  EXPECT_EQ(apsis("fmt").status, 0);
  EXPECT_EQ(fs::last_write_time(file), past);
}

TEST_F(Fmt, RefusesWhatIsNotAScript) {
  folder.write("scene.toml", "");
  for (const auto& [path, cause] : {std::pair{"scene.toml", "not a script"},
                                    {"gone.aps", "No such file"},
                                    {".", "holds no `.aps` files"}}) {
    const Outcome outcome = apsis(fmt::format("fmt {}", path));
    EXPECT_EQ(outcome.status, 1) << path;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace apsis::testing
