#include "base/handle.h"

#include <gtest/gtest.h>

namespace apsis {
namespace {

TEST(Handle, NamesNothingOnceItsSlotIsReused) {
  HandlePool<struct Tag> pool;
  const auto old = pool.create();
  pool.destroy(old);
  EXPECT_FALSE(pool.contains(old));
  const auto fresh = pool.create();
  EXPECT_EQ(fresh.index, old.index);
  EXPECT_TRUE(pool.contains(fresh));
  EXPECT_FALSE(pool.contains(old));
  EXPECT_FALSE(pool.contains({}));
  EXPECT_EQ(pool.size(), 1);
}

}  // namespace
}  // namespace apsis
