#include "base/result.h"

#include <gtest/gtest.h>

namespace apsis {
namespace {

TEST(Error, NamesAsMuchOfItsPlaceAsIsKnown) {
  EXPECT_EQ(to_string({"bad", {"a.toml", 3, 7}}), "a.toml:3:7: error: bad");
  EXPECT_EQ(to_string({"bad", {"a.toml"}}), "a.toml: error: bad");
  EXPECT_EQ(to_string({"bad", {}}), "error: bad");
}

TEST(Error, QuotedTextCannotDriveTheTerminal) {
  EXPECT_EQ(to_string({"no id `\x1b[2J\n`", {}}), "error: no id `\\x1b[2J\\x0a`");
}

}  // namespace
}  // namespace apsis
