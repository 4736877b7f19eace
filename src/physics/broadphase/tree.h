#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/function_ref.h"
#include "base/handle.h"
#include "physics/broadphase/bounds.h"

namespace apsis::physics {

/// A box that slides along a path.
struct BoxSweep {
  Vec3 origin;
  Vec3 path;
  Vec3 half_extents;
};

/// A dynamic bounding-volume tree over numbered boxes, eight to a node so that a node is tested in
/// one go. Queries find the same boxes whatever shape it has, but in an order that depends on it.
class Tree {
 public:
  static constexpr uint32_t width = 8;

  /// Marks a child that is an item and not a node.
  static constexpr uint32_t item_bit = 1U << 31U;

  struct alignas(64) Node {
    Bounds bounds(uint32_t slot) const;
    void set_bounds(uint32_t slot, const Bounds& bounds);

    /// Low and high, by axis, then slot. Unused slots are empty boxes.
    std::array<std::array<std::array<float, width>, 3>, 2> sides;
    std::array<uint32_t, width> children;
    uint32_t count;

    /// Where this node hangs: its parent's index times `width`, plus its slot there.
    uint32_t place;
  };

  using Visit = FunctionRef<float(uint32_t)>;
  using Foresee = FunctionRef<void(uint32_t)>;

  void insert(uint32_t item, const Bounds& bounds);
  void remove(uint32_t item);

  /// Quick, but wears the tree: its ancestors only grow.
  void move(uint32_t item, const Bounds& bounds);

  /// Builds the tree afresh once it has changed enough for that to pay.
  void rebuild_if_worn();

  /// Appends each item that overlaps `bounds`.
  void find_overlaps(const Bounds& bounds, std::vector<uint32_t>& items) const;

  /// Calls `visit` for each item that `sweep` meets within the fraction `limit` of its path, near
  /// ones first on the whole. `visit` gives the limit from then on. `foresee` is told of items
  /// that may soon be visited, so that it can start to fetch them together.
  void cast(
      const BoxSweep& sweep, float limit, const Visit& visit,
      const Foresee& foresee = [](uint32_t /*item*/) {}) const;

  /// Likewise for each item within the distance `reach` of `bounds`, or that overlaps it.
  void visit_nearest(const Bounds& bounds, float reach, FunctionRef<float(uint32_t)> visit) const;

 private:
  struct Entry {
    Bounds bounds;
    uint32_t child;
  };

  uint32_t add_node();
  uint32_t& place_of(uint32_t child);
  void append(uint32_t node, const Entry& entry);
  Entry fill(uint32_t node, std::span<const Entry> entries);
  void append_or_split(uint32_t node, const Entry& entry);
  void grow_ancestors(uint32_t node, const Bounds& bounds);
  Entry build(std::span<Entry> entries);

  std::vector<Node> nodes_;
  std::vector<uint32_t> free_nodes_;
  std::vector<uint32_t> item_places_;
  uint32_t root_ = no_index;
  uint32_t item_count_ = 0;
  uint32_t wear_ = 0;
};

}  // namespace apsis::physics
