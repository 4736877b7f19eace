#include "runtime/strings.h"

#include <gtest/gtest.h>

#include <string>

#include "runtime/memory.h"

namespace apsis::runtime {
namespace {

constexpr uint64_t quota = uint64_t{1} << 30U;

std::string letters(size_t size, char first) {
  std::string text;
  for (size_t index = 0; index < size; ++index) {
    text += static_cast<char>(first + index % 26);
  }
  return text;
}

class StringTest : public testing::Test {
 public:
  void TearDown() override { EXPECT_EQ(context.heap->live_bytes(), 0U); }

  Memory memory = Memory::make({}).value();
  Context context = memory.start_heap(Memory::world, quota);
};

TEST_F(StringTest, JoiningGivesTheSameBitsAsMakingWhileItIsShort) {
  for (size_t sizes = 0; sizes < size_t{40} * 40; ++sizes) {
    const std::string left = letters(sizes / 40, 'a');
    const std::string right = letters(sizes % 40, 'A');
    String other = make_string(context, right);
    String whole = make_string(context, left + right);
    String sum = joined(context, make_string(context, left), other);
    EXPECT_EQ(view(context, sum), left + right);
    EXPECT_EQ(sum.high, whole.high);
    EXPECT_EQ(sum.low == whole.low, sum.size() <= String::longest_short);
    for (String* string : {&other, &whole, &sum}) {
      release(context, *string);
    }
  }
}

TEST_F(StringTest, AStringCanBeAddedToItself) {
  std::string expected = "abc";
  String string = make_string(context, expected);
  for (int doubling = 0; doubling < 14; ++doubling) {
    append(context, string, view(context, string));
    expected += expected;
    ASSERT_EQ(view(context, string), expected);
  }
  release(context, string);
}

TEST_F(StringTest, AddingToASharedStringLeavesTheOtherOwnerAlone) {
  String first = make_string(context, letters(17, 'a'));
  String second = first;
  ++context.at<Header>(first.low)->count;
  append(context, second, "!");
  append(context, first, "?");
  EXPECT_EQ(view(context, first), letters(17, 'a') + "?");
  EXPECT_EQ(view(context, second), letters(17, 'a') + "!");
  release(context, first);
  release(context, second);
}

TEST_F(StringTest, AnotherHeapsStringIsCopiedBeforeItChangesAndIsNeverFreed) {
  String original = make_string(context, letters(17, 'a'));
  Context worker = memory.start_heap(Memory::worker(0), quota);
  String borrowed = original;
  release(worker, borrowed);
  borrowed = original;
  append(worker, borrowed, "!");
  EXPECT_TRUE(worker.owns(borrowed.low));
  EXPECT_EQ(view(context, original), letters(17, 'a'));
  release(context, original);
}

}  // namespace
}  // namespace apsis::runtime
