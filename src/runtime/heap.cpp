#include "runtime/heap.h"

#include <bit>

namespace apsis::runtime {

/// Spans lie end to end. Each holds one large block or many small ones, or is free. No two free
/// spans touch, and the last is never free.
struct Heap::Span {
  uint64_t size;
  uint64_t previous_size : 63;
  uint64_t is_free : 1;

  /// Its neighbours in its bin. Unless it is free, a block begins here.
  Offset next;
  Offset previous;
};

namespace {

constexpr uint64_t small_span_size = uint64_t{64} * 1024;
constexpr uint64_t least_span_size = 256;

/// Four bins for each doubling.
size_t bin_of(uint64_t size) {
  const auto power = static_cast<size_t>(std::bit_width(size)) - 1;
  return power * 4 + (size >> (power - 2) & 3U);
}

}  // namespace

Heap::Heap(Offset begin, uint64_t quota)
    : begin_(begin), quota_(quota), top_(begin + rounded(sizeof(Heap))) {}

std::span<const std::byte> Heap::used_bytes() const {
  return {reinterpret_cast<const std::byte*>(this), top_ - begin_};
}

Offset Heap::allocate_fresh(uint64_t size) {
  if (size > range || live_ + size > quota_) {
    return 0;
  }
  if (size > largest_small) {
    const Offset span = take_span(size + grain);
    if (span == 0) {
      return 0;
    }
    live_ += size;
    return span + grain;
  }
  if (uncut_ + size > uncut_end_) {
    const Offset span = take_span(small_span_size);
    if (span == 0) {
      return 0;
    }
    uncut_ = span + grain;
    uncut_end_ = span + small_span_size;
  }
  live_ += size;
  uncut_ += size;
  return uncut_ - size;
}

bool Heap::grow(Offset block, uint64_t size, uint64_t new_size) {
  size = rounded(size);
  new_size = rounded(new_size);
  if (size <= largest_small || new_size > range || live_ + new_size - size > quota_) {
    return false;
  }
  const Offset span = block - grain;
  const uint64_t wanted = new_size + grain;
  const Offset next = span + at<Span>(span).size;
  if (span + wanted > next) {
    if (next == top_ && span + wanted <= begin_ + range) {
      top_ = span + wanted;
      resize_span(span, wanted);
    } else if (next != top_ && at<Span>(next).is_free != 0 &&
               span + wanted <= next + at<Span>(next).size) {
      remove_from_bin(next);
      resize_span(span, next + at<Span>(next).size - span);
      trim_span(span, wanted);
    } else {
      return false;
    }
  }
  live_ += new_size - size;
  return true;
}

Offset Heap::take_span(uint64_t size) {
  // Any span of a later bin is large enough. Of its own bin, only the first is tried.
  size_t bin = bin_of(size);
  Offset span = bins_[bin] != 0 && at<Span>(bins_[bin]).size >= size ? bins_[bin] : 0;
  for (++bin; span == 0 && bin < bin_count; bin = (bin / 64 + 1) * 64) {
    if (const uint64_t later = filled_bins_[bin / 64] >> bin % 64; later != 0) {
      span = bins_[bin + std::countr_zero(later)];
    }
  }
  if (span != 0) {
    remove_from_bin(span);
    trim_span(span, size);
    return span;
  }
  if (top_ + size > begin_ + range) {
    return 0;
  }
  span = top_;
  at<Span>(span) = {size, last_size_, 0, 0, 0};
  top_ += size;
  last_size_ = size;
  return span;
}

void Heap::free_span(Offset span) {
  Offset end = span + at<Span>(span).size;
  if (end != top_ && at<Span>(end).is_free != 0) {
    remove_from_bin(end);
    end += at<Span>(end).size;
  }
  if (const Offset previous = span - at<Span>(span).previous_size;
      previous != span && at<Span>(previous).is_free != 0) {
    remove_from_bin(previous);
    span = previous;
  }
  if (end == top_) {
    top_ = span;
    last_size_ = at<Span>(span).previous_size;
    return;
  }
  resize_span(span, end - span);
  add_to_bin(span);
}

void Heap::resize_span(Offset span, uint64_t size) {
  at<Span>(span).size = size;
  if (span + size == top_) {
    last_size_ = size;
  } else {
    at<Span>(span + size).previous_size = size;
  }
}

/// Frees what lies past `size`, if that is worth having.
void Heap::trim_span(Offset span, uint64_t size) {
  const uint64_t rest = at<Span>(span).size - size;
  if (rest >= least_span_size) {
    resize_span(span, size);
    resize_span(span + size, rest);
    add_to_bin(span + size);
  }
}

void Heap::add_to_bin(Offset span) {
  Span& added = at<Span>(span);
  const size_t bin = bin_of(added.size);
  added.is_free = 1;
  added.next = bins_[bin];
  added.previous = 0;
  if (added.next != 0) {
    at<Span>(added.next).previous = span;
  }
  bins_[bin] = span;
  filled_bins_[bin / 64] |= uint64_t{1} << bin % 64;
}

void Heap::remove_from_bin(Offset span) {
  Span& removed = at<Span>(span);
  const size_t bin = bin_of(removed.size);
  removed.is_free = 0;
  (removed.previous != 0 ? at<Span>(removed.previous).next : bins_[bin]) = removed.next;
  if (removed.next != 0) {
    at<Span>(removed.next).previous = removed.previous;
  }
  if (bins_[bin] == 0) {
    filled_bins_[bin / 64] &= ~(uint64_t{1} << bin % 64);
  }
}

}  // namespace apsis::runtime
