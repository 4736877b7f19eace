#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "base/function_ref.h"

namespace apsis {

enum class Priority : uint8_t { low, normal, high };

/// Work that runs in the background. Dropping the handle lets it run on.
class Job {
 public:
  /// A job that has not started never will; one that has sees its stop token set.
  void cancel();

  /// Whether it has finished, or was cancelled before it started.
  bool is_done() const;
  void wait() const;

 private:
  friend class Jobs;
  struct Progress;

  explicit Job(std::shared_ptr<Progress> progress) : progress_(std::move(progress)) {}

  std::shared_ptr<Progress> progress_;
};

/// The engine's threads. Loops run under the default floating-point mode, whatever the caller's is.
class Jobs {
 public:
  static constexpr int most_threads = 256;

  /// `threads` counts the caller; 0 means one for each core.
  explicit Jobs(int threads = 0);
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;

  /// Cancels every background job and waits for those that have started.
  ~Jobs();

  int thread_count() const;

  /// Queues background work. Higher priorities start first, and equal ones in the order given.
  Job submit(Priority priority, std::function<void(std::stop_token)> work);

  /// Calls `work(begin, end)` on each run of `grain` indices below `count`, and waits for them all.
  /// The runs are the same for any number of threads.
  void for_ranges(size_t count, size_t grain, FunctionRef<void(size_t, size_t)> work);

  /// Like `for_ranges`, but `work(begin, end, output)` appends to `output`. Gives all that was
  /// appended, in the order of the runs.
  template <typename T>
  std::vector<T> collect(size_t count, size_t grain,
                         FunctionRef<void(size_t, size_t, std::vector<T>&)> work) {
    std::vector<std::vector<T>> outputs((count + grain - 1) / grain);
    for_ranges(count, grain, [&](size_t begin, size_t end) {
      std::vector<T> output;
      work(begin, end, output);
      outputs[begin / grain] = std::move(output);
    });
    std::vector<T> all;
    for (const std::vector<T>& output : outputs) {
      all.insert(all.end(), output.begin(), output.end());
    }
    return all;
  }

  /// Calls `work(stage, item)` for `item_counts[stage]` items of each stage, finishing one stage
  /// before any item of the next starts. Threads spin between stages, so a stage may be as short
  /// as a few microseconds, and each thread tends to get the same share of every stage.
  void for_stages(std::span<const uint32_t> item_counts,
                  FunctionRef<void(uint32_t, uint32_t)> work);

 private:
  struct Threads;
  std::unique_ptr<Threads> threads_;
};

}  // namespace apsis
