#include "base/jobs.h"

#include <gmock/gmock.h>

#include <atomic>
#include <cfenv>
#include <latch>
#include <thread>
#include <vector>

namespace apsis {
namespace {

using testing::Each;
using testing::ElementsAre;

class OnThreads : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Jobs, OnThreads, testing::Values(1, 2, 5));

TEST_P(OnThreads, RangesCoverEachIndexOnce) {
  Jobs jobs(GetParam());
  std::vector<int> visits(10'007);
  jobs.for_ranges(visits.size(), 64, [&](size_t begin, size_t end) {
    EXPECT_EQ(begin % 64, 0);
    for (size_t index = begin; index < end; ++index) {
      ++visits[index];
    }
  });
  EXPECT_THAT(visits, Each(1));
}

TEST_P(OnThreads, AStageStartsOnlyWhenTheLastHasFinished) {
  Jobs jobs(GetParam());
  std::vector<uint32_t> counts;
  std::vector<uint32_t> items_before{0};
  for (uint32_t stage = 0; stage < 500; ++stage) {
    counts.push_back(stage * 7 % 23);
    items_before.push_back(items_before.back() + counts.back());
  }
  std::atomic<uint32_t> finished = 0;
  jobs.for_stages(counts, [&](uint32_t stage, uint32_t /*item*/) {
    EXPECT_GE(finished++, items_before[stage]);
  });
  EXPECT_EQ(finished, items_before.back());
}

TEST_P(OnThreads, LoopsRoundToNearestWhateverTheCallerDoes) {
  Jobs jobs(GetParam());
  std::vector<int> modes(1000);
  std::fesetround(FE_UPWARD);
  jobs.for_ranges(modes.size(), 1, [&](size_t index, size_t) { modes[index] = std::fegetround(); });
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_THAT(modes, Each(FE_TONEAREST));
}

/// Occupies the only background thread until it is cancelled.
Job block(Jobs& jobs) {
  std::latch started(1);
  Job job = jobs.submit(Priority::normal, [&](const std::stop_token& stop) {
    started.count_down();
    while (!stop.stop_requested()) {
      std::this_thread::yield();
    }
  });
  started.wait();
  return job;
}

TEST(Jobs, HigherPrioritiesStartFirst) {
  Jobs jobs(1);
  Job blocker = block(jobs);
  std::vector<int> order;
  const Job last = jobs.submit(Priority::low, [&](const auto&) { order.push_back(4); });
  jobs.submit(Priority::normal, [&](const auto&) { order.push_back(2); });
  jobs.submit(Priority::normal, [&](const auto&) { order.push_back(3); });
  jobs.submit(Priority::high, [&](const auto&) { order.push_back(1); });
  blocker.cancel();
  last.wait();
  EXPECT_THAT(order, ElementsAre(1, 2, 3, 4));
}

TEST(Jobs, ACancelledJobNeverStarts) {
  Jobs jobs(1);
  Job blocker = block(jobs);
  bool ran = false;
  Job job = jobs.submit(Priority::high, [&](const auto&) { ran = true; });
  EXPECT_FALSE(job.is_done());
  job.cancel();
  EXPECT_TRUE(job.is_done());
  blocker.cancel();
  jobs.submit(Priority::low, [](const auto&) {}).wait();
  EXPECT_FALSE(ran);
}

TEST(Jobs, ShutdownStopsRunningJobsAndDropsQueuedOnes) {
  bool ran = false;
  auto jobs = std::make_unique<Jobs>(1);
  const Job running = block(*jobs);
  const Job queued = jobs->submit(Priority::high, [&](const auto&) { ran = true; });
  jobs.reset();
  EXPECT_TRUE(running.is_done());
  EXPECT_TRUE(queued.is_done());
  EXPECT_FALSE(ran);
}

}  // namespace
}  // namespace apsis
