#pragma once

#include <memory>
#include <span>

#include "base/result.h"
#include "runtime/context.h"

namespace apsis::runtime {

/// Address space that reads as zeros, and takes memory only as it is written.
class Reservation {
 public:
  static Result<Reservation> make(uint64_t size);

  std::byte* begin() const { return pages_.get(); }

 private:
  std::shared_ptr<std::byte> pages_;
};

/// All that one run of a script can refer to: a row of ranges, each with a `Heap` but the first.
class Memory {
 public:
  static constexpr Offset literals = 0;
  static constexpr Offset constants = Heap::range;

  /// Blocks below this never change, and are never freed.
  static constexpr Offset world = 2 * Heap::range;

  static constexpr size_t most_workers = 32;
  static constexpr Offset worker(size_t index) { return (3 + index) * Heap::range; }

  /// `literal_bytes` are what it begins with.
  static Result<Memory> make(std::span<const std::byte> literal_bytes);

  /// Empties the heap at `range`, and gives a context that owns it.
  Context start_heap(Offset range, uint64_t quota) const;

  /// The same, but the heap is a copy of one whose `Heap::used_bytes` are given. That may have been
  /// in another `Memory`, at the same `range`.
  Context restore_heap(Offset range, std::span<const std::byte> snapshot) const;

 private:
  Context context_of(Offset range) const;

  Reservation space_;
};

}  // namespace apsis::runtime
