#pragma once

#include "runtime/traps.h"
#include "runtime/values.h"

namespace apsis::runtime {

/// A block of `size` bytes with one owner, or a trap.
inline Offset allocate_block(Context& context, uint64_t size, uint64_t capacity) {
  const Offset block = context.heap->allocate(size);
  if (block == 0) {
    trap_quota(context);
  }
  *context.at<Header>(block) = {context.own + 1, capacity};
  return block;
}

inline bool is_unique(const Context& context, Offset block) {
  return context.at<Header>(block)->count == context.own + 1;
}

/// What a block is made of: `prefix` bytes, and then items.
struct BlockShape {
  uint64_t prefix;
  uint64_t item_size;
};

/// A block with one owner and room for `wanted` items, which holds the bits of the `length` that
/// `block` does. It takes over one count of `block`. Capacity at least doubles when it grows,
/// unless that would pass the quota.
Offset reserve_block(Context& context, Offset block, uint64_t length, uint64_t wanted,
                     BlockShape shape);

}  // namespace apsis::runtime
