#pragma once

#include <cstdint>
#include <vector>

#include "base/handle.h"
#include "base/hash.h"

namespace apsis::physics {

/// An array whose items keep their indices, and whose free slots are used again.
template <typename Item>
class Pool {
 public:
  uint32_t add(const Item& item) {
    if (free_.empty()) {
      items_.push_back(item);
      return static_cast<uint32_t>(items_.size() - 1);
    }
    const uint32_t index = free_.back();
    free_.pop_back();
    items_[index] = item;
    return index;
  }

  /// The free slot that `add` will take after this many others, if there is one.
  uint32_t to_be_added(size_t others) const {
    return others < free_.size() ? free_[free_.size() - 1 - others] : no_index;
  }

  void remove(uint32_t index) { free_.push_back(index); }

  Item& operator[](uint32_t index) { return items_[index]; }
  const Item& operator[](uint32_t index) const { return items_[index]; }
  Item* data() { return items_.data(); }

  void hash_into(Hasher& hasher) const {
    hasher.add_array(items_);
    hasher.add_array(free_);
  }

 private:
  std::vector<Item> items_;
  std::vector<uint32_t> free_;
};

}  // namespace apsis::physics
