#include "physics/broadphase/tree.h"

#include <algorithm>
#include <utility>

namespace apsis::physics {
namespace {

/// The tree is rebuilt after this many moves for each item. Fewer cost more in building; more cost
/// more in queries.
constexpr uint32_t moves_between_rebuilds = 3;

/// Puts the `count` entries that lie first along the longest axis before the rest.
template <typename Entry>
void split(std::span<Entry> entries, size_t count) {
  Bounds centers;
  for (const Entry& entry : entries) {
    const Vec3 center = entry.bounds.low + entry.bounds.high;
    centers = centers.merged({center, center});
  }
  const int axis = greatest_axis(centers.size());
  std::ranges::nth_element(
      entries, entries.begin() + static_cast<ptrdiff_t>(count), {},
      [axis](const Entry& entry) { return entry.bounds.low[axis] + entry.bounds.high[axis]; });
}

/// Cuts `entries` into compact runs of at most `capacity`.
template <typename Entry, typename Visit>
void for_each_run(std::span<Entry> entries, size_t capacity, const Visit& visit) {
  if (entries.size() <= capacity) {
    visit(entries);
    return;
  }
  const size_t count = (entries.size() + capacity - 1) / capacity / 2 * capacity;
  split(entries, count);
  for_each_run(entries.first(count), capacity, visit);
  for_each_run(entries.subspan(count), capacity, visit);
}

uint32_t cheapest_slot(const Tree::Node& node, const Bounds& bounds) {
  uint32_t best = 0;
  float least = std::numeric_limits<float>::infinity();
  for (uint32_t slot = 0; slot < node.count; ++slot) {
    // The growth in area, and of those that need not grow, the smallest.
    const Bounds present = node.bounds(slot);
    const float cost = present.merged(bounds).half_area() - 0.99F * present.half_area();
    best = cost < least ? slot : best;
    least = std::min(cost, least);
  }
  return best;
}

}  // namespace

Bounds Tree::Node::bounds(uint32_t slot) const {
  const auto& [low, high] = sides;
  return {{low[0][slot], low[1][slot], low[2][slot]},
          {high[0][slot], high[1][slot], high[2][slot]}};
}

void Tree::Node::set_bounds(uint32_t slot, const Bounds& bounds) {
  for (int axis = 0; axis < 3; ++axis) {
    sides[0][axis][slot] = bounds.low[axis];
    sides[1][axis][slot] = bounds.high[axis];
  }
}

void Tree::insert(uint32_t item, const Bounds& bounds) {
  item_places_.resize(std::max<size_t>(item_places_.size(), item + 1), no_index);
  ++item_count_;
  wear_ += 2 * moves_between_rebuilds;
  if (root_ == no_index) {
    root_ = fill(add_node(), {}).child;
  }
  uint32_t node = root_;
  while (nodes_[node].count > 0) {
    const uint32_t child = nodes_[node].children[cheapest_slot(nodes_[node], bounds)];
    if ((child & item_bit) != 0) {
      break;
    }
    node = child;
  }
  grow_ancestors(node, bounds);
  append_or_split(node, {bounds, item | item_bit});
}

void Tree::remove(uint32_t item) {
  --item_count_;
  ++wear_;
  for (uint32_t place = std::exchange(item_places_[item], no_index); place != no_index;) {
    const uint32_t index = place / width;
    Node& node = nodes_[index];
    const uint32_t last = --node.count;
    if (place % width != last) {
      node.set_bounds(place % width, node.bounds(last));
      node.children[place % width] = node.children[last];
      place_of(node.children[last]) = place;
    }
    node.set_bounds(last, {});
    if (node.count > 0 || index == root_) {
      return;
    }
    free_nodes_.push_back(index);
    place = node.place;
  }
}

void Tree::move(uint32_t item, const Bounds& bounds) {
  ++wear_;
  const uint32_t place = item_places_[item];
  nodes_[place / width].set_bounds(place % width, bounds);
  grow_ancestors(place / width, bounds);
}

void Tree::rebuild_if_worn() {
  if (item_count_ <= width || wear_ / moves_between_rebuilds < item_count_) {
    return;
  }
  std::vector<Entry> entries;
  entries.reserve(item_count_);
  for (const Node& node : nodes_) {
    for (uint32_t slot = 0; slot < node.count; ++slot) {
      if ((node.children[slot] & item_bit) != 0) {
        entries.push_back({node.bounds(slot), node.children[slot]});
      }
    }
  }
  nodes_.clear();
  free_nodes_.clear();
  root_ = build(entries).child;
  wear_ = 0;
}

uint32_t Tree::add_node() {
  if (free_nodes_.empty()) {
    free_nodes_.push_back(static_cast<uint32_t>(nodes_.size()));
    nodes_.emplace_back();
  }
  const uint32_t node = free_nodes_.back();
  free_nodes_.pop_back();
  nodes_[node].place = no_index;
  return node;
}

uint32_t& Tree::place_of(uint32_t child) {
  return (child & item_bit) != 0 ? item_places_[child & ~item_bit] : nodes_[child].place;
}

void Tree::append(uint32_t node, const Entry& entry) {
  const uint32_t slot = nodes_[node].count++;
  nodes_[node].set_bounds(slot, entry.bounds);
  nodes_[node].children[slot] = entry.child;
  place_of(entry.child) = node * width + slot;
}

Tree::Entry Tree::fill(uint32_t node, std::span<const Entry> entries) {
  Entry whole{{}, node};
  nodes_[node].count = 0;
  for (const Entry& entry : entries) {
    append(node, entry);
    whole.bounds = whole.bounds.merged(entry.bounds);
  }
  for (uint32_t slot = nodes_[node].count; slot < width; ++slot) {
    nodes_[node].set_bounds(slot, {});
  }
  return whole;
}

// A full node splits in two, as in a B-tree, so no order of insertion makes the tree deep.
void Tree::append_or_split(uint32_t node, const Entry& entry) {
  if (nodes_[node].count < width) {
    append(node, entry);
    return;
  }
  std::array<Entry, width + 1> storage;
  for (uint32_t slot = 0; slot < width; ++slot) {
    storage[slot] = {nodes_[node].bounds(slot), nodes_[node].children[slot]};
  }
  storage.back() = entry;
  const std::span<Entry> entries(storage);
  split(entries, width / 2);
  const Entry first = fill(node, entries.first(width / 2));
  const Entry second = fill(add_node(), entries.subspan(width / 2));
  if (node == root_) {
    root_ = fill(add_node(), std::array{first, second}).child;
    return;
  }
  const uint32_t place = nodes_[node].place;
  nodes_[place / width].set_bounds(place % width, first.bounds);
  append_or_split(place / width, second);
}

void Tree::grow_ancestors(uint32_t node, const Bounds& bounds) {
  for (uint32_t place = nodes_[node].place; place != no_index;) {
    Node& parent = nodes_[place / width];
    const Bounds present = parent.bounds(place % width);
    if (present.contains(bounds)) {
      return;
    }
    parent.set_bounds(place % width, present.merged(bounds));
    place = parent.place;
  }
}

Tree::Entry Tree::build(std::span<Entry> entries) {
  if (entries.size() == 1) {
    return entries[0];
  }
  size_t capacity = 1;
  while (capacity * width < entries.size()) {
    capacity *= width;
  }
  const uint32_t node = add_node();
  if (capacity == 1) {
    return fill(node, entries);
  }
  std::array<Entry, width> children;
  size_t count = 0;
  for_each_run(entries, capacity, [&](std::span<Entry> run) { children[count++] = build(run); });
  return fill(node, std::span(children).first(count));
}

}  // namespace apsis::physics
