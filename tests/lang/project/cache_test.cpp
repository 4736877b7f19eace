#include "lang/project/cache.h"

#include <gtest/gtest.h>

#include "support/folder.h"

namespace apsis::testing {
namespace {

namespace fs = std::filesystem;

TEST(Cache, GivesBackWhatWasStoredUnderThatKeyOnly) {
  const Folder folder;
  const lang::Cache cache(folder.path() / "new/cache");
  ASSERT_TRUE(cache.store(1, "one"));
  EXPECT_EQ(cache.find(1), "one");
  EXPECT_EQ(cache.find(2), std::nullopt);
  fs::copy_file(cache.path_of(1), cache.path_of(2));
  EXPECT_EQ(cache.find(2), std::nullopt);
}

TEST(Cache, AnEntryThatIsCutShortOrChangedAnywhereIsAMiss) {
  const Folder folder;
  const lang::Cache cache(folder.path());
  ASSERT_TRUE(cache.store(1, "library"));
  const std::string whole = contents_of(cache.path_of(1));
  for (size_t index = 0; index < whole.size(); ++index) {
    std::string changed = whole;
    changed[index] ^= 1;
    for (const std::string& damaged : {changed, whole.substr(0, index)}) {
      folder.write(cache.path_of(1).filename(), damaged);
      EXPECT_EQ(cache.find(1), std::nullopt) << index;
    }
  }
}

TEST(Cache, MakesRoomByRemovingWhatWasUsedLongestAgoAndOnlyItsOwn) {
  const Folder folder;
  const fs::path other = folder.write("somebody_elses_library.so", std::string(5000, 'x'));
  const lang::Cache cache(folder.path(), 3500);
  const std::string library(1000, 'x');
  for (const int key : {1, 2, 3}) {
    ASSERT_TRUE(cache.store(key, library));
    fs::last_write_time(cache.path_of(key),
                        fs::file_time_type::clock::now() - std::chrono::hours(10 - key));
  }
  EXPECT_TRUE(cache.find(1));
  ASSERT_TRUE(cache.store(4, library));
  for (const int key : {1, 2, 3, 4}) {
    EXPECT_EQ(cache.find(key).has_value(), key != 2) << key;
  }
  EXPECT_FALSE(cache.store(5, std::string(4000, 'x')));
  EXPECT_TRUE(fs::exists(other));
}

}  // namespace
}  // namespace apsis::testing
