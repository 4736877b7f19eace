#include "runtime/blocks.h"

#include <algorithm>
#include <cstring>

namespace apsis::runtime {

Offset reserve_block(Context& context, Offset block, uint64_t length, uint64_t wanted,
                     const BlockShape& shape) {
  Header& old = *context.at<Header>(block);
  const bool is_alone = is_unique(context, block);
  if (is_alone && wanted <= old.capacity) {
    return block;
  }
  Heap& heap = *context.heap;
  uint64_t size = 0;
  if (__builtin_mul_overflow(std::max(wanted, length), shape.item_size, &size) ||
      size > Heap::range) {
    trap_quota(context);
  }
  // An array that is only being copied, to be changed, gets no room to spare.
  if (wanted > length) {
    const uint64_t doubled = 2 * (is_alone ? old.capacity : length) * shape.item_size;
    const uint64_t few = wanted == 1 ? std::min<uint64_t>(4 * shape.item_size, 64) : 0;
    const uint64_t left = heap.quota() - std::min(heap.quota(), heap.live_bytes());
    size = std::max(size, std::min(std::max(doubled, few), left / 2));
    size -= size % shape.item_size;
  }
  const uint64_t capacity = Heap::rounded(shape.prefix + size) - shape.prefix;
  const uint64_t old_size = shape.prefix + old.capacity * shape.item_size;
  if (is_alone && heap.grow(block, old_size, shape.prefix + size)) {
    old.capacity = capacity / shape.item_size;
    return block;
  }
  const Offset made = allocate_block(context, shape.prefix + size, capacity / shape.item_size);
  std::memcpy(context.base + made + shape.prefix, context.base + block + shape.prefix,
              length * shape.item_size);
  if (is_alone) {
    heap.free(block, old_size);
  } else if (context.owns(block)) {
    --old.count;
  }
  return made;
}

RawArray allocate_array(Context& context, uint64_t length, uint64_t item_size) {
  if (length == 0) {
    return {};
  }
  if (length > Heap::range / item_size) {
    trap_quota(context);
  }
  return {allocate_block(context, sizeof(Header) + length * item_size, length), length};
}

}  // namespace apsis::runtime
