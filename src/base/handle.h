#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "base/assert.h"

namespace apsis {

/// Marks the absence of an index.
inline constexpr uint32_t no_index = UINT32_MAX;

/// Names a slot in an array. It is safe to hold after the slot is freed: it then names nothing.
template <typename Tag>
struct Handle {
  uint32_t index = no_index;
  uint32_t generation = 0;

  explicit operator bool() const { return index != no_index; }
  auto operator<=>(const Handle&) const = default;
};

/// Gives out handles to the slots of arrays kept elsewhere, reusing freed slots. A copy gives out
/// the same handles as the original.
template <typename Tag>
class HandlePool {
 public:
  Handle<Tag> create() {
    if (free_.empty()) {
      free_.push_back(slot_count());
      generations_.push_back(0);
    }
    const uint32_t index = free_.back();
    free_.pop_back();
    return {index, ++generations_[index]};
  }

  void destroy(Handle<Tag> handle) {
    APSIS_ASSERT(contains(handle));
    ++generations_[handle.index];
    free_.push_back(handle.index);
  }

  bool contains(Handle<Tag> handle) const {
    return handle.index < slot_count() && is_live(handle.index) && handle == at(handle.index);
  }

  bool is_live(uint32_t index) const { return generations_[index] % 2 == 1; }

  /// The handle of a live slot.
  Handle<Tag> at(uint32_t index) const { return {index, generations_[index]}; }

  /// How long the arrays must be, free slots included.
  uint32_t slot_count() const { return static_cast<uint32_t>(generations_.size()); }

  uint32_t size() const { return slot_count() - static_cast<uint32_t>(free_.size()); }

  template <typename Hasher>
  void hash_into(Hasher& hasher) const {
    hasher.add_array(generations_);
    hasher.add_array(free_);
  }

 private:
  /// Odd while the slot is in use.
  std::vector<uint32_t> generations_;
  std::vector<uint32_t> free_;
};

}  // namespace apsis
