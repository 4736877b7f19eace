#include <cstring>

#include "runtime/blocks.h"
#include "runtime/natives.h"
#include "runtime/parallel.h"
#include "runtime/strings.h"

// Strings come as their two halves, which keeps them in the caller's registers.

namespace apsis::runtime {
namespace {

void trap_check(Context& context, FrameId frame, uint32_t fault, uint64_t first, uint64_t second,
                uint64_t /*decoy*/) {
  trap_fault(context, frame, fault, first, second);
}

void free_block(Context& context, Offset block, uint64_t size) {
  context.heap->free(block, size);
}

Offset reserve_array(Context& context, Offset block, uint64_t length, uint64_t wanted,
                     uint64_t item_size) {
  return reserve_block(context, block, length, wanted, {sizeof(Header), item_size});
}

/// A copy in this heap of the first `size` bytes of another's block. Those who shared that block
/// share the copy, so it has one owner only if it is new.
Offset copy_block(Context& context, Offset block, uint64_t size, uint64_t capacity) {
  const bool is_shared = context.at<Header>(block)->count % Heap::range > 1;
  std::unordered_map<Offset, Offset>& adopted = context.strand->adopted;
  if (is_shared && adopted.contains(block)) {
    ++context.at<Header>(adopted[block])->count;
    return adopted[block];
  }
  const Offset made = allocate_block(context, size, capacity);
  if (is_shared) {
    adopted[block] = made;
  }
  std::memcpy(context.base + made + sizeof(Header), context.base + block + sizeof(Header),
              size - sizeof(Header));
  return made;
}

/// Goes on with a walk that has used up its levels, after those that are under way.
void walk_deeper(Context& context, uint64_t function, uint64_t first, uint64_t second) {
  constexpr int64_t levels = 256;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const DeepStep given{reinterpret_cast<decltype(DeepStep::function)>(function), first, second};
  std::optional<std::vector<DeepStep>>& waiting = context.strand->deep_steps;
  if (waiting) {
    waiting->push_back(given);
    return;
  }
  std::vector<DeepStep>& steps = waiting.emplace(1, given);
  while (!steps.empty()) {
    const DeepStep step = steps.back();
    steps.pop_back();
    step.function(&context, step.first, step.second, levels);
  }
  waiting.reset();
}

void run_parallel(Context& context, int64_t depth, uint64_t address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const ParallelLoop& loop = *reinterpret_cast<const ParallelLoop*>(address);
  if (context.strand->workers != nullptr) {
    context.strand->workers->run(context, depth, loop);
  } else {
    loop.run(&context, depth, &loop, 0, static_cast<int64_t>(loop.count));
  }
}

String join_strings(Context& context, uint64_t low, uint64_t high, uint64_t other_low,
                    uint64_t other_high) {
  return joined(context, {low, high}, {other_low, other_high});
}

String slice_string(Context& context, uint64_t low, uint64_t high, uint64_t start, uint64_t end) {
  return make_string(context, {view(context, String{low, high}).data() + start, end - start});
}

int64_t compare_strings(Context& context, uint64_t low, uint64_t high, uint64_t other_low,
                        uint64_t other_high) {
  const int order =
      view(context, String{low, high}).compare(view(context, String{other_low, other_high}));
  return static_cast<int>(order > 0) - static_cast<int>(order < 0);
}

uint64_t hash_long_string(Context& context, Offset block, uint64_t high) {
  const uint64_t hash = hash_of_long(view(context, String{block, high}));
  if (context.owns(block)) {
    context.at<StringHeader>(block)->hash = hash;
  }
  return hash;
}

}  // namespace

std::vector<Native> support_natives() {
  return {native(".trap", trap_check),       native(".allocate", allocate_block),
          native(".free", free_block),       native(".reserve", reserve_array),
          native(".copy", copy_block),       native(".walk_deeper", walk_deeper),
          native(".parallel", run_parallel), native(".join", join_strings),
          native(".slice", slice_string),    native(".compare", compare_strings),
          native(".hash", hash_long_string)};
}

}  // namespace apsis::runtime
