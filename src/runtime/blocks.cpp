#include "runtime/blocks.h"

#include <algorithm>
#include <cstring>

namespace apsis::runtime {

namespace {

/// The items to make room for, when `wanted` do not fit in `capacity`.
uint64_t grown_capacity(const Heap& heap, uint64_t capacity, uint64_t wanted, uint64_t item_size) {
  const uint64_t few = item_size <= 64 ? 4 : 1;
  const uint64_t doubled = std::max(2 * capacity, wanted == 1 ? few : 0);
  const uint64_t spare = (heap.quota() - std::min(heap.quota(), heap.live_bytes())) / 2;
  return std::max(wanted, doubled * item_size <= spare ? doubled : spare / item_size);
}

}  // namespace

Offset reserve_block(Context& context, Offset block, uint64_t length, uint64_t wanted,
                     BlockShape shape) {
  Header& old = *context.at<Header>(block);
  const bool is_alone = is_unique(context, block);
  if (is_alone && wanted <= old.capacity) {
    return block;
  }
  Heap& heap = *context.heap;
  // An array that is only being copied, to be changed, gets no room to spare.
  uint64_t capacity = length;
  if (wanted > length) {
    if (wanted > Heap::range || wanted * shape.item_size > Heap::range) {
      trap_quota(context);
    }
    capacity = grown_capacity(heap, is_alone ? old.capacity : length, wanted, shape.item_size);
  }
  if (shape.item_size == 1) {
    capacity = Heap::rounded(shape.prefix + capacity) - shape.prefix;
  }
  const uint64_t new_size = shape.prefix + capacity * shape.item_size;
  const uint64_t old_size = shape.prefix + old.capacity * shape.item_size;
  if (is_alone && old_size > Heap::largest_small && heap.grow(block, old_size, new_size)) {
    old.capacity = capacity;
    return block;
  }
  const Offset made = allocate_block(context, new_size, capacity);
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
