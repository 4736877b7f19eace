#pragma once

#include <cstdint>
#include <vector>

#include "base/handle.h"
#include "base/hash.h"

namespace apsis::physics {

/// Lists, for each body, the numbered items that connect it to another.
class Adjacency {
 public:
  void resize(uint32_t body_count) { first_.resize(body_count, no_index); }

  void add(uint32_t item, uint32_t a, uint32_t b) {
    if (2 * size_t{item} >= ends_.size()) {
      ends_.resize(2 * size_t{item} + 2);
    }
    attach(2 * item, a);
    attach(2 * item + 1, b);
  }

  void remove(uint32_t item) {
    detach(2 * item);
    detach(2 * item + 1);
  }

  /// Calls `visit(item, other_body)`, which may remove the item that it is given.
  template <typename Visit>
  void for_each(uint32_t body, const Visit& visit) const {
    for (uint32_t end = first_[body]; end != no_index;) {
      const uint32_t next = ends_[end].next;
      visit(end / 2, ends_[end ^ 1U].body);
      end = next;
    }
  }

  /// Calls `visit(item)` for each item between two bodies, in the time that the shorter list takes.
  template <typename Visit>
  void for_each_between(uint32_t a, uint32_t b, const Visit& visit) const {
    uint32_t end_a = first_[a];
    for (uint32_t end_b = first_[b]; end_a != no_index && end_b != no_index;) {
      end_a = ends_[end_a].next;
      end_b = ends_[end_b].next;
    }
    for_each(end_a == no_index ? a : b, [&](uint32_t item, uint32_t other) {
      if (other == a || other == b) {
        visit(item);
      }
    });
  }

  // These start to bring into the cache what adding and removing will touch.
  void fetch(uint32_t item) const {
    fetch_end(2 * item);
    fetch_end(2 * item + 1);
  }
  void fetch_first_of(uint32_t body) const { fetch_end(first_[body]); }
  void fetch_neighbours(uint32_t item) const {
    for (const uint32_t end : {2 * item, 2 * item + 1}) {
      fetch_end(ends_[end].previous);
      fetch_end(ends_[end].next);
    }
  }

  void hash_into(Hasher& hasher) const { hasher.add_array(ends_); }

 private:
  /// An item's two ends are at twice its index and the next.
  struct End {
    uint32_t body;
    uint32_t previous;
    uint32_t next;
  };

  void fetch_end(uint32_t end) const {
    __builtin_prefetch(ends_.data() + (end == no_index ? 0 : end));
  }

  void attach(uint32_t end, uint32_t body) {
    ends_[end] = {body, no_index, first_[body]};
    if (first_[body] != no_index) {
      ends_[first_[body]].previous = end;
    }
    first_[body] = end;
  }

  void detach(uint32_t index) {
    const End end = ends_[index];
    (end.previous == no_index ? first_[end.body] : ends_[end.previous].next) = end.next;
    if (end.next != no_index) {
      ends_[end.next].previous = end.previous;
    }
  }

  std::vector<uint32_t> first_;
  std::vector<End> ends_;
};

}  // namespace apsis::physics
