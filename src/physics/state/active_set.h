#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/handle.h"
#include "base/hash.h"

namespace apsis::physics {

/// A packed list with an entry for some of the items of an array, so that a step costs in
/// proportion to what is awake. `Entry::item` is the index in that array.
template <typename Entry>
class ActiveSet {
 public:
  bool contains(uint32_t item) const { return item < places_.size() && places_[item] != no_index; }

  /// Does nothing if the item has an entry.
  void add(const Entry& entry) {
    if (entry.item >= places_.size()) {
      places_.resize(entry.item + 1, no_index);
    }
    if (places_[entry.item] == no_index) {
      places_[entry.item] = static_cast<uint32_t>(entries_.size());
      entries_.push_back(entry);
    }
  }

  /// Moves the last entry into the gap. Does nothing if the item has no entry.
  void remove(uint32_t item) {
    if (contains(item)) {
      places_[entries_.back().item] = places_[item];
      entries_[places_[item]] = entries_.back();
      entries_.pop_back();
      places_[item] = no_index;
    }
  }

  void fetch(uint32_t item) const { __builtin_prefetch(&places_[item]); }

  Entry& of(uint32_t item) { return entries_[places_[item]]; }

  std::span<Entry> entries() { return entries_; }
  std::span<const Entry> entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
  std::vector<uint32_t> places_;
};

}  // namespace apsis::physics
