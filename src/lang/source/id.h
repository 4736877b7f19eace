#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "base/handle.h"

namespace apsis::lang {

/// An index into one kind of `Table`, or none.
template <typename Tag>
struct Id {
  uint32_t index = no_index;

  explicit operator bool() const { return index != no_index; }
  auto operator<=>(const Id&) const = default;
};

/// A flat array whose items are named by typed ids. Adding moves the items.
template <typename Key, typename Item>
class Table {
 public:
  Key add(Item item) {
    items_.push_back(std::move(item));
    return {size() - 1};
  }

  void reserve(size_t count) { items_.reserve(count); }

  Item& operator[](Key key) { return items_[key.index]; }
  const Item& operator[](Key key) const { return items_[key.index]; }

  uint32_t size() const { return static_cast<uint32_t>(items_.size()); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

 private:
  std::vector<Item> items_;
};

}  // namespace apsis::lang

template <typename Tag>
struct std::hash<apsis::lang::Id<Tag>> {
  size_t operator()(apsis::lang::Id<Tag> id) const noexcept { return id.index; }
};
