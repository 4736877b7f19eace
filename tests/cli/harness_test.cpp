#include <gtest/gtest.h>

#include "os/process.h"
#include "support/folder.h"

namespace apsis::testing {
namespace {

bool passes(const std::string& name, std::string_view text) {
  const Folder folder;
  const std::filesystem::path harness =
      std::filesystem::path(APSIS_PROGRAM).replace_filename("script-test");
  return os::run_process({.command = {harness, "--fast", folder.write(name, text)}})->succeeded();
}

TEST(Harness, FailsAScriptThatDiffersFromItsMarkers) {
  EXPECT_TRUE(passes("a.aps", "fn main() { print(1) }  // > 1"));
  EXPECT_TRUE(passes("a.aps", "fn main() { trap(\"a\" + \"b\") }  // trap: ab"));
  for (const char* script : {
           "fn main() { print(1) }  // > 2",
           "fn main() {}",
           "fn main() -> int { return 2 }  // exit: 3",
           "fn main() { print(1) }  // error: anything",
           "fn main() { print(x) }  // error: only in this comment",
           "fn main() { print(x) }\n// error: `x`",
           "fn main() { print(x) }  // error: `x`\nconst A = y",
           "fn main() { trap(\"a\") }\n// trap: a",
           "test \"fails\" { expect(false) }",
       }) {
    EXPECT_FALSE(passes("a.aps", script)) << script;
  }
}

TEST(Harness, RunsEveryExampleOfAPage) {
  const std::string good = "```aps\nprint(two())  // > 2\nfn two() -> int {\n  return 2\n}\n```\n";
  EXPECT_TRUE(passes("page.md", good));
  EXPECT_FALSE(passes("page.md", good + "```aps\nprint(1)  // > 2\n```\n"));
}

}  // namespace
}  // namespace apsis::testing
