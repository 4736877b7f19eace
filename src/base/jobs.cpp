#include "base/jobs.h"

#include <hwy/cache_control.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "base/assert.h"
#include "base/float_mode.h"

namespace apsis {

struct Job::Progress {
  enum class Phase : uint8_t { queued, running, done };

  /// Succeeds for only one of the thread that would run the job and one that cancels it.
  bool claim() {
    Phase expected = Phase::queued;
    return phase.compare_exchange_strong(expected, Phase::running);
  }

  void finish() {
    work = nullptr;
    phase = Phase::done;
    phase.notify_all();
  }

  std::function<void(std::stop_token)> work;
  std::stop_source stop;
  std::atomic<Phase> phase = Phase::queued;
};

void Job::cancel() {
  progress_->stop.request_stop();
  if (progress_->claim()) {
    progress_->finish();
  }
}

bool Job::is_done() const {
  return progress_->phase == Progress::Phase::done;
}

void Job::wait() const {
  for (auto phase = progress_->phase.load(); phase != Progress::Phase::done;
       phase = progress_->phase.load()) {
    progress_->phase.wait(phase);
  }
}

namespace {

/// One call of `for_stages`. Any thread can finish it alone, so none waits for another to turn up.
class StagedLoop {
 public:
  StagedLoop(std::span<const uint32_t> item_counts, uint32_t shares,
             FunctionRef<void(uint32_t, uint32_t)> work)
      : item_counts_(item_counts),
        shares_(shares),
        work_(work),
        taken_(item_counts.size() * shares),
        finished_(item_counts.size()) {}

  void join(uint32_t own_share) {
    const DefaultFloatMode mode;
    for (uint32_t stage = 0; stage < item_counts_.size(); ++stage) {
      uint32_t finished = 0;
      for (uint32_t offset = 0; offset < shares_ && !is_finished(stage); ++offset) {
        finished += run_share(stage, (own_share + offset) % shares_);
      }
      finished_[stage].value.fetch_add(finished, std::memory_order_release);
      wait_for(stage);
    }
  }

 private:
  struct alignas(64) Counter {
    std::atomic<uint32_t> value = 0;
  };

  uint32_t run_share(uint32_t stage, uint32_t share) {
    const uint64_t count = item_counts_[stage];
    const auto begin = static_cast<uint32_t>((count * share + shares_ - 1) / shares_);
    const auto end = static_cast<uint32_t>((count * (share + 1) + shares_ - 1) / shares_);
    std::atomic<uint32_t>& taken = taken_[size_t{stage} * shares_ + share].value;
    uint32_t finished = 0;
    while (begin + taken.load(std::memory_order_relaxed) < end) {
      const uint32_t item = begin + taken.fetch_add(1, std::memory_order_relaxed);
      if (item < end) {
        work_(stage, item);
        ++finished;
      }
    }
    return finished;
  }

  bool is_finished(uint32_t stage) const {
    return finished_[stage].value.load(std::memory_order_acquire) == item_counts_[stage];
  }

  void wait_for(uint32_t stage) const {
    // Yielding lets a thread that holds an item run when there are more threads than cores.
    constexpr int spins_before_yielding = 1000;
    for (int spins = 0; !is_finished(stage);) {
      if (spins < spins_before_yielding) {
        ++spins;
        hwy::Pause();
      } else {
        std::this_thread::yield();
      }
    }
  }

  std::span<const uint32_t> item_counts_;
  uint32_t shares_;
  FunctionRef<void(uint32_t, uint32_t)> work_;
  std::vector<Counter> taken_;
  std::vector<Counter> finished_;
};

}  // namespace

struct Jobs::Threads {
  explicit Threads(int thread_count)
      : count(thread_count),
        loops(count, 1, tbb::task_arena::priority::high),
        background(std::max(count - 1, 1), 0, tbb::task_arena::priority::low) {
    if (count > tbb::info::default_concurrency()) {
      oversubscription.emplace(tbb::global_control::max_allowed_parallelism, count);
    }
  }

  std::shared_ptr<Job::Progress> take_most_urgent() {
    const std::scoped_lock lock(mutex);
    auto& queue = *std::ranges::find_if(queues.rbegin(), queues.rend(),
                                        [](const auto& jobs) { return !jobs.empty(); });
    auto job = std::move(queue.front());
    queue.pop_front();
    return job;
  }

  /// Runs once for each job submitted.
  void run_most_urgent() {
    const auto job = take_most_urgent();
    if (job->claim()) {
      const DefaultFloatMode mode;
      const std::stop_callback relay(shutdown.get_token(), [&] { job->stop.request_stop(); });
      if (!job->stop.stop_requested()) {
        job->work(job->stop.get_token());
      }
      job->finish();
    }
    const std::scoped_lock lock(mutex);
    --outstanding;
    idle.notify_all();
  }

  int count;
  std::optional<tbb::global_control> oversubscription;
  tbb::task_arena loops;
  tbb::task_arena background;

  std::stop_source shutdown;
  std::mutex mutex;
  std::condition_variable idle;
  /// One for each priority.
  std::array<std::deque<std::shared_ptr<Job::Progress>>, 3> queues;
  size_t outstanding = 0;
};

Jobs::Jobs(int threads) {
  APSIS_ASSERT(threads >= 0 && threads <= most_threads);
  threads_ = std::make_unique<Threads>(threads > 0 ? threads : tbb::info::default_concurrency());
}

Jobs::~Jobs() {
  threads_->shutdown.request_stop();
  std::unique_lock lock(threads_->mutex);
  threads_->idle.wait(lock, [&] { return threads_->outstanding == 0; });
}

int Jobs::thread_count() const {
  return threads_->count;
}

Job Jobs::submit(Priority priority, std::function<void(std::stop_token)> work) {
  auto job = std::make_shared<Job::Progress>();
  job->work = std::move(work);
  {
    const std::scoped_lock lock(threads_->mutex);
    threads_->queues[static_cast<size_t>(priority)].push_back(job);
    ++threads_->outstanding;
  }
  threads_->background.enqueue([threads = threads_.get()] { threads->run_most_urgent(); });
  return Job(std::move(job));
}

void Jobs::for_ranges(size_t count, size_t grain, FunctionRef<void(size_t, size_t)> work) {
  const std::array ranges{static_cast<uint32_t>((count + grain - 1) / grain)};
  for_stages(ranges, [&](uint32_t /*stage*/, uint32_t range) {
    work(range * grain, std::min(count, (range + 1) * grain));
  });
}

void Jobs::for_stages(std::span<const uint32_t> item_counts,
                      FunctionRef<void(uint32_t, uint32_t)> work) {
  const uint32_t widest = item_counts.empty() ? 0 : std::ranges::max(item_counts);
  const uint32_t shares = std::min(widest, static_cast<uint32_t>(threads_->count));
  if (shares <= 1) {
    const DefaultFloatMode mode;
    for (uint32_t stage = 0; stage < item_counts.size(); ++stage) {
      for (uint32_t item = 0; item < item_counts[stage]; ++item) {
        work(stage, item);
      }
    }
    return;
  }
  StagedLoop loop(item_counts, shares, work);
  threads_->loops.execute([&] {
    tbb::task_group helpers;
    for (uint32_t share = 1; share < shares; ++share) {
      helpers.run([&loop, share] { loop.join(share); });
    }
    loop.join(0);
    helpers.wait();
  });
}

}  // namespace apsis
