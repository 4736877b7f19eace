#include "base/hash.h"

#include <gtest/gtest.h>

#include <string_view>

namespace apsis {
namespace {

TEST(Hasher, OfNothingIsTheReferenceXxh3) {
  EXPECT_EQ(Hasher().value(), 0x2D06800538D394C2U);
}

TEST(Hasher, TellsWhereAnArrayEnds) {
  const auto hash = [](std::string_view first, std::string_view second) {
    Hasher hasher;
    hasher.add_array(first);
    hasher.add_array(second);
    return hasher.value();
  };
  EXPECT_EQ(hash("ab", "c"), hash("ab", "c"));
  EXPECT_NE(hash("ab", "c"), hash("a", "bc"));
}

}  // namespace
}  // namespace apsis
