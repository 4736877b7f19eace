#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace apsis::runtime {

/// Where a block lies, in bytes from the start of a `Memory`. 0 is a block that holds nothing.
using Offset = uint64_t;

/// The allocator of one heap. It lies at the start of the heap's range and holds no addresses, so a
/// copy of the range's used bytes is the whole heap. What it gives depends only on what was asked.
class Heap {
 public:
  /// The bytes of address space that each heap has.
  static constexpr uint64_t range = uint64_t{1} << 34U;

  /// Blocks begin at multiples of this, and their sizes are rounded up to it.
  static constexpr uint64_t grain = 16;

  /// Blocks up to this size are kept in a list for each size. Larger ones join when freed.
  static constexpr uint64_t largest_small = 1024;

  static constexpr uint64_t rounded(uint64_t size) { return (size + grain - 1) & ~(grain - 1); }

  /// It must be made at `begin` in its `Memory`.
  Heap(Offset begin, uint64_t quota);

  /// Gives 0 if the quota or the range would be passed. `size` is above 0.
  Offset allocate(uint64_t size);

  /// `size` rounds to the same as the block was given or last grown to.
  void free(Offset block, uint64_t size);

  /// Makes a block larger without moving it, if there is room.
  bool grow(Offset block, uint64_t size, uint64_t new_size);

  /// The sum of the rounded sizes of the blocks that are not free.
  uint64_t live_bytes() const { return live_; }
  uint64_t quota() const { return quota_; }
  void set_quota(uint64_t quota) { quota_ = quota; }

  /// All that a snapshot needs.
  std::span<const std::byte> used_bytes() const;

 private:
  struct Span;
  static constexpr size_t bin_count = 192;

  template <typename T>
  T& at(Offset offset) {
    return *reinterpret_cast<T*>(reinterpret_cast<std::byte*>(this) + (offset - begin_));
  }

  Offset allocate_fresh(uint64_t size);
  Offset take_span(uint64_t size);
  void free_span(Offset span);
  void resize_span(Offset span, uint64_t size);
  void trim_span(Offset span, uint64_t size);
  void add_to_bin(Offset span);
  void remove_from_bin(Offset span);

  Offset begin_;
  uint64_t quota_;
  uint64_t live_ = 0;

  /// The part of a span that is yet to be cut into small blocks.
  Offset uncut_ = 0;
  Offset uncut_end_ = 0;
  std::array<Offset, largest_small / grain + 1> small_blocks_{};

  /// Where the spans end, and the size of the last.
  Offset top_;
  uint64_t last_size_ = 0;

  /// Free spans by size, and a bit for each bin that has any.
  std::array<Offset, bin_count> bins_{};
  std::array<uint64_t, bin_count / 64> filled_bins_{};
};

inline Offset Heap::allocate(uint64_t size) {
  size = rounded(size);
  if (size > largest_small || small_blocks_[size / grain] == 0 || live_ + size > quota_) {
    return allocate_fresh(size);
  }
  const Offset block = small_blocks_[size / grain];
  small_blocks_[size / grain] = at<Offset>(block);
  live_ += size;
  return block;
}

inline void Heap::free(Offset block, uint64_t size) {
  size = rounded(size);
  live_ -= size;
  if (size > largest_small) {
    free_span(block - grain);
    return;
  }
  at<Offset>(block) = small_blocks_[size / grain];
  small_blocks_[size / grain] = block;
}

}  // namespace apsis::runtime
