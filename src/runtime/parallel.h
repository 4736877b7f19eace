#pragma once

#include <memory>
#include <vector>

#include "runtime/strand.h"

namespace apsis {
class Jobs;
}

namespace apsis::runtime {

/// One call of `parallel_for`, as compiled code gives it.
struct ParallelLoop {
  /// Calls the body on some of the items.
  void (*run)(Context* context, int64_t depth, const ParallelLoop* loop, int64_t begin,
              int64_t end);

  /// Adopts what an item now holds, and releases what it held. Null if items hold no blocks.
  void (*settle)(Context* context, std::byte* item, std::byte* old_item);

  std::byte* items;
  uint64_t count;
  uint64_t item_size;

  /// The function value.
  uint64_t body_id;
  Offset body_captures;
};

/// Runs parallel loops. Each worker has a heap of its own and borrows from the caller's, which
/// adopts the results in order. So heap and traps are the same for any number of threads.
class Workers {
 public:
  Workers(const Memory& memory, int threads);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  void run(Context& context, int64_t depth, const ParallelLoop& loop);

 private:
  /// What came of some neighbouring items.
  struct Batch {
    uint64_t kept_bytes = 0;
    std::optional<Ending> ending;
  };

  bool start(Context& context);
  void run_batches(const Context& context, int64_t depth, const ParallelLoop& loop);

  const Memory& memory_;
  int threads_;
  std::unique_ptr<Jobs> jobs_;
  std::vector<Strand> strands_;
  std::vector<Batch> batches_;
  std::vector<std::byte> old_items_;
};

}  // namespace apsis::runtime
