#include <gtest/gtest.h>

#include <cstring>
#include <set>

#include "base/hash.h"
#include "support/specimen.h"

namespace apsis::testing {
namespace {

template <typename T>
uint64_t hash_of(const T& value) {
  Hasher hasher;
  hash_value(type_of<T>(), &value, hasher);
  return hasher.value();
}

TEST(Description, FindsEachFieldInMemory) {
  Specimen specimen;
  const Field& field = type_of<Specimen>().fields()[2];
  EXPECT_EQ(field.name, "count");
  EXPECT_EQ(field.in(&specimen), &specimen.count);
  EXPECT_EQ(field.type, &type_of<int32_t>());
}

TEST(Description, HashChangesWithEveryField) {
  const std::vector<Specimen> specimens{{},
                                        {.open = true},
                                        {.length = 3},
                                        {.count = 4},
                                        {.label = "a"},
                                        {.size = {1, 1, 2}},
                                        {.rotation = {0, 1, 0, 0}},
                                        {.color = Color::from_hex(0x123456)},
                                        {.owner = {1, 1}},
                                        {.marks = {0}},
                                        {.limit = 0},
                                        {.finish = Finish::gloss},
                                        {.outline = Disc{1}},
                                        {.outline = Disc{2}}};
  std::set<uint64_t> hashes;
  for (const Specimen& specimen : specimens) {
    hashes.insert(hash_of(specimen));
  }
  EXPECT_EQ(hashes.size(), specimens.size());
}

TEST(Description, HashSkipsPadding) {
  Specimen dirty;
  auto* after_open = reinterpret_cast<std::byte*>(&dirty.open) + 1;
  std::memset(after_open, 0xAB, reinterpret_cast<std::byte*>(&dirty.length) - after_open);
  EXPECT_EQ(hash_of(dirty), hash_of(Specimen{}));
}

TEST(Description, HashTellsWhereOneStringEndsAndTheNextStarts) {
  using Words = std::vector<std::string>;
  EXPECT_NE(hash_of(Words{"ab", "c"}), hash_of(Words{"a", "bc"}));
}

}  // namespace
}  // namespace apsis::testing
