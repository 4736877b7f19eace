#include "runtime/parallel.h"

#include <algorithm>
#include <atomic>

#include "base/jobs.h"
#include "runtime/traps.h"

namespace apsis::runtime {
namespace {

constexpr uint64_t most_batches = 256;

uint64_t bytes_left(const Heap& heap) {
  return heap.quota() - heap.live_bytes();
}

}  // namespace

Workers::Workers(const Memory& memory, int threads) : memory_(memory), threads_(threads) {}
Workers::~Workers() = default;

void Workers::run(Context& context, int64_t depth, const ParallelLoop& loop) {
  if (!start(context)) {
    trap(context, "cannot reserve address space for the stack of a `parallel_for`");
  }
  if (loop.settle != nullptr) {
    old_items_.assign(loop.items, loop.items + loop.count * loop.item_size);
  }
  run_batches(context, depth, loop);

  uint64_t kept_bytes = 0;
  for (Batch& batch : batches_) {
    if (batch.ending) {
      context.strand->ending = std::move(batch.ending);
      pass_on(context);
    }
    kept_bytes += batch.kept_bytes;
    if (kept_bytes > bytes_left(*context.heap)) {
      trap_quota(context);
    }
  }
  for (uint64_t index = 0; loop.settle != nullptr && index < loop.count; ++index) {
    loop.settle(&context, loop.items + index * loop.item_size, &old_items_[index * loop.item_size]);
  }
  context.strand->adopted = std::unordered_map<Offset, Offset>();
}

bool Workers::start(Context& context) {
  if (!jobs_) {
    jobs_ = std::make_unique<Jobs>(threads_);
  }
  while (strands_.size() < std::min<size_t>(jobs_->thread_count(), Memory::most_workers)) {
    auto strand = Strand::make(*context.strand->manifest);
    if (!strand) {
      break;
    }
    strands_.push_back(std::move(*strand));
  }
  return !strands_.empty();
}

// Batches are taken in order, and each that is taken runs. So all before the first to fail have.
void Workers::run_batches(const Context& context, int64_t depth, const ParallelLoop& loop) {
  const uint64_t batch_size = loop.count / most_batches + 1;
  batches_.assign((loop.count + batch_size - 1) / batch_size, {});
  const uint64_t quota = bytes_left(*context.heap);
  std::atomic<uint64_t> next = 0;
  std::atomic<uint64_t> kept_bytes = 0;

  jobs_->for_ranges(std::min(strands_.size(), batches_.size()), 1, [&](size_t worker, size_t) {
    Context own = memory_.start_heap(Memory::worker(worker), quota);
    own.strand = &strands_[worker];
    uint64_t batch = 0;
    std::optional<Ending> ending = own.strand->run([&] {
      while (kept_bytes <= quota && (batch = next++) < batches_.size()) {
        const uint64_t before = own.heap->live_bytes();
        own.heap->set_quota(before + quota);
        loop.run(&own, depth, &loop, static_cast<int64_t>(batch * batch_size),
                 static_cast<int64_t>(std::min(loop.count, (batch + 1) * batch_size)));
        batches_[batch].kept_bytes = own.heap->live_bytes() - before;
        kept_bytes += batches_[batch].kept_bytes;
      }
    });
    if (ending) {
      batches_[batch].ending = std::move(ending);
      next = batches_.size();
    }
  });
}

}  // namespace apsis::runtime
