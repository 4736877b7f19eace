#include "runtime/heap.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "runtime/memory.h"

namespace apsis::runtime {
namespace {

constexpr uint64_t mebibyte = uint64_t{1} << 20U;

/// Allocates, grows and frees at random, and checks each block against a map of the live ones.
class Churn {
 public:
  explicit Churn(uint64_t seed) : random_(seed) {}

  /// Gives the blocks that were allocated, in order.
  std::vector<Offset> run(const Context& context, int steps) {
    std::vector<Offset> given;
    for (int step = 0; step < steps; ++step) {
      const auto some = live_.lower_bound(Memory::world + random_() % (8 * mebibyte));
      const uint64_t choice = random_() % 8;
      if (some == live_.end() || choice < 3) {
        const uint64_t size = 1 + random_() % (uint64_t{1} << random_() % 17);
        given.push_back(context.heap->allocate(size));
        keep(context, given.back(), size);
      } else if (choice == 3) {
        const auto [block, size] = *some;
        if (context.heap->grow(block, size, size + size / 2)) {
          forget(context, block);
          keep(context, block, size + size / 2);
        }
      } else {
        free(context, some->first);
      }
    }
    return given;
  }

  void free_all(const Context& context) {
    while (!live_.empty()) {
      free(context, live_.begin()->first);
    }
  }

 private:
  static uint8_t pattern(Offset block) { return block / Heap::grain % 251; }

  void keep(const Context& context, Offset block, uint64_t size) {
    ASSERT_TRUE(context.owns(block));
    ASSERT_EQ(block % Heap::grain, 0U);
    const auto next = live_.lower_bound(block);
    ASSERT_TRUE(next == live_.end() || block + size <= next->first);
    ASSERT_TRUE(next == live_.begin() || std::prev(next)->first + std::prev(next)->second <= block);
    live_[block] = size;
    std::fill_n(context.at<uint8_t>(block), size, pattern(block));
  }

  void forget(const Context& context, Offset block) {
    const std::span bytes(context.at<uint8_t>(block), live_[block]);
    ASSERT_EQ(std::ranges::count(bytes, pattern(block)), std::ssize(bytes));
    live_.erase(block);
  }

  void free(const Context& context, Offset block) {
    const uint64_t size = live_[block];
    forget(context, block);
    context.heap->free(block, size);
  }

  std::mt19937_64 random_;
  std::map<Offset, uint64_t> live_;
};

class HeapTest : public testing::Test {
 public:
  Memory memory = Memory::make({}).value();
  Context context = memory.start_heap(Memory::world, 1024 * mebibyte);
  Heap& heap = *context.heap;
};

TEST_F(HeapTest, BlocksNeverOverlapAndKeepTheirBytes) {
  Churn churn(1);
  churn.run(context, 50'000);
  churn.free_all(context);
  EXPECT_EQ(heap.live_bytes(), 0U);
}

TEST_F(HeapTest, ASnapshotGoesOnAlikeInAnotherReservation) {
  Churn churn(2);
  churn.run(context, 5'000);
  const std::vector snapshot(heap.used_bytes().begin(), heap.used_bytes().end());
  Churn fork = churn;
  const std::vector<Offset> expected = churn.run(context, 5'000);

  const Memory other = Memory::make({}).value();
  const Context restored = other.restore_heap(Memory::world, snapshot);
  ASSERT_NE(restored.base, context.base);
  EXPECT_EQ(fork.run(restored, 5'000), expected);
  fork.free_all(restored);
  EXPECT_EQ(restored.heap->live_bytes(), 0U);
}

TEST_F(HeapTest, FreedNeighboursJoinToHoldALargerBlock) {
  const std::array blocks{heap.allocate(mebibyte), heap.allocate(mebibyte), heap.allocate(mebibyte),
                          heap.allocate(mebibyte)};
  for (const size_t index : {0, 2, 1}) {
    heap.free(blocks[index], mebibyte);
  }
  EXPECT_EQ(heap.allocate(3 * mebibyte), blocks[0]);
}

TEST_F(HeapTest, ALargeBlockGrowsInPlaceOnlyIntoFreeRoom) {
  const Offset first = heap.allocate(mebibyte);
  const Offset second = heap.allocate(mebibyte);
  const Offset last = heap.allocate(mebibyte);
  EXPECT_FALSE(heap.grow(first, mebibyte, 2 * mebibyte));
  EXPECT_TRUE(heap.grow(last, mebibyte, 100 * mebibyte));
  heap.free(second, mebibyte);
  EXPECT_TRUE(heap.grow(first, mebibyte, 2 * mebibyte));
  EXPECT_EQ(heap.live_bytes(), 102 * mebibyte);
}

TEST_F(HeapTest, TheQuotaCountsOnlyLiveBlocks) {
  heap.set_quota(4096);
  const Offset large = heap.allocate(4080);
  EXPECT_NE(heap.allocate(16), 0U);
  EXPECT_EQ(heap.allocate(1), 0U);
  EXPECT_FALSE(heap.grow(large, 4080, 4081));
  heap.free(large, 4080);
  EXPECT_NE(heap.allocate(4080), 0U);
}

}  // namespace
}  // namespace apsis::runtime
