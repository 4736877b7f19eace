#include <gmock/gmock.h>

#include "lang/source/diagnostics.h"

namespace apsis::lang {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

/// One error at the first `bad` in the text.
std::string error_in(const std::string& text) {
  Sources sources;
  Diagnostics diagnostics;
  const auto at = static_cast<uint32_t>(text.find("bad"));
  diagnostics.error({sources.add("a.aps", text), at, at + 3}, "wrong");
  return render(diagnostics, sources);
}

TEST(Render, ShowsErrorsInOrderOnceEachWithNotesAndHelp) {
  Sources sources;
  const FileId file = sources.add("a.aps", "let ab = 1\nlet ab = f(\n)");
  Diagnostics diagnostics;
  diagnostics.error({}, "no `main`");
  diagnostics.error({file, 20, 24}, "no `f`");
  diagnostics.error({file, 15, 17}, "twice").note({file, 4, 6}, "first here").help("rename it");
  diagnostics.error({file, 20, 24}, "no `f`");
  EXPECT_EQ(render(diagnostics, sources), R"(a.aps:2:5: error: twice
    2 | let ab = f(
      |     ^^
a.aps:1:5: note: first here
    1 | let ab = 1
      |     --
      = help: rename it

a.aps:2:10: error: no `f`
    2 | let ab = f(
      |          ^^

error: no `main`
)");
}

TEST(Render, KeepsCaretsUnderTabsWideCharactersAndControlCodes) {
  EXPECT_EQ(error_in("\t\"é日\x1b\" bad"),
            "a.aps:1:8: error: wrong\n"
            "    1 |     \"é日\\x1b\" bad\n"
            "      |               ^^^\n");
}

TEST(Render, IgnoresAByteOrderMarkAndCarriageReturns) {
  EXPECT_EQ(error_in("\xEF\xBB\xBF x bad\r\ny\r\n"), error_in(" x bad\ny\n"));
}

TEST(Render, CutsALongLineDownToTheError) {
  const std::string text = error_in(std::string(5000, 'a') + " bad " + std::string(5000, 'z'));
  EXPECT_THAT(text, HasSubstr("| ..." + std::string(59, 'a') + " bad zz"));
  EXPECT_THAT(text, EndsWith("z...\n      | " + std::string(63, ' ') + "^^^\n"));
}

TEST(Render, StopsAfterAHundredErrors) {
  Diagnostics diagnostics;
  for (int index = 100; index < 350; ++index) {
    diagnostics.error({}, "{}", index);
  }
  EXPECT_THAT(render(diagnostics, {}),
              EndsWith("error: 199\n\nThese are the first 100 of 250 errors.\n"));
}

}  // namespace
}  // namespace apsis::lang
