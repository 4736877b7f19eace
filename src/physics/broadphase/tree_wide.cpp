// The tree's queries, which test all the children of a node at once.

#include <bit>

#include "physics/broadphase/tree.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/broadphase/tree_wide.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace apsis::physics::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, Tree::width> tag;
constexpr hn::RebindToUnsigned<decltype(tag)> whole_tag;
constexpr uint32_t lanes = hn::MaxLanes(tag);

/// Which children a query meets cannot be foretold, so nodes are opened in bursts of up to this
/// many, breadth first, with no branch for each child. In a cast, more waste work beyond the first
/// hit.
constexpr uint32_t most_opened = 30;
constexpr uint32_t burst_capacity = (most_opened + 2) * Tree::width;

/// Of more items than this, a cast is likely to stop at one of the first.
constexpr size_t most_foreseen = 16;

/// Appends the values of the lanes that are set. There must be room for a whole vector.
HWY_INLINE uint32_t append(hn::Vec<decltype(whole_tag)> values, hn::Mask<decltype(whole_tag)> mask,
                           uint32_t* end) {
  hn::StoreU(hn::Compress(values, mask), whole_tag, end);
  return static_cast<uint32_t>(hn::CountTrue(whole_tag, mask));
}

HWY_INLINE auto used_from(const Tree::Node& node, uint32_t slot) {
  return hn::FirstN(tag, node.count - std::min(slot, node.count));
}

/// Which children, from `slot` on, overlap `bounds`.
HWY_INLINE auto overlapping(const Tree::Node& node, uint32_t slot, const Bounds& bounds) {
  const auto& [low, high] = node.sides;
  auto mask = used_from(node, slot);
  for (int axis = 0; axis < 3; ++axis) {
    mask = hn::And(mask, hn::Load(tag, &low[axis][slot]) <= hn::Set(tag, bounds.high[axis]));
    mask = hn::And(mask, hn::Load(tag, &high[axis][slot]) >= hn::Set(tag, bounds.low[axis]));
  }
  return hn::RebindMask(whole_tag, mask);
}

void find_overlaps(const Tree::Node* nodes, uint32_t root, const Bounds& query,
                   std::vector<uint32_t>& items) {
  const Bounds bounds = query;
  std::array<uint32_t, burst_capacity> children;
  children[0] = root;
  uint32_t first = 0;
  uint32_t end = 1;
  while (first < std::min(end, most_opened) && (children[first] & Tree::item_bit) == 0) {
    const Tree::Node& node = nodes[children[first++]];
    for (uint32_t slot = 0; slot < Tree::width; slot += lanes) {
      end += append(hn::Load(whole_tag, &node.children[slot]), overlapping(node, slot, bounds),
                    &children[end]);
    }
  }
  for (const uint32_t child : std::span(children).subspan(first, end - first)) {
    if ((child & Tree::item_bit) != 0) {
      items.push_back(child & ~Tree::item_bit);
    } else {
      HWY_NAMESPACE::find_overlaps(nodes, child, bounds, items);
    }
  }
}

/// A sweep, ready for the slab test.
struct Slabs {
  HWY_INLINE explicit Slabs(const BoxSweep& sweep) {
    for (int axis = 0; axis < 3; ++axis) {
      const float path = sweep.path[axis];
      const float origin = sweep.origin[axis];
      const float padding = 5e-7F * (std::abs(origin) + std::abs(path));
      const float extent = std::copysign(sweep.half_extents[axis] + padding + 1e-12F, path);
      const auto is_backwards = static_cast<uint32_t>(std::signbit(path));
      axes[axis] = {.near_side = is_backwards,
                    .far_side = 1 - is_backwards,
                    .front = origin + extent,
                    .back = origin - extent,
                    .inverse = std::copysign(1 / std::max(std::abs(path), 1e-20F), path)};
    }
  }

  /// Which children, from `slot` on, are met within `limit`, and the fraction at which each is.
  HWY_INLINE auto meeting(const Tree::Node& node, uint32_t slot, float limit,
                          hn::Vec<decltype(tag)>& enter) const {
    enter = hn::Zero(tag);
    auto leave = hn::Set(tag, limit);
    for (int axis = 0; axis < 3; ++axis) {
      const Axis& slab = axes[axis];
      const auto near = hn::Load(tag, &node.sides[slab.near_side][axis][slot]);
      const auto far = hn::Load(tag, &node.sides[slab.far_side][axis][slot]);
      enter = hn::Max(enter, (near - hn::Set(tag, slab.front)) * hn::Set(tag, slab.inverse));
      leave = hn::Min(leave, (far - hn::Set(tag, slab.back)) * hn::Set(tag, slab.inverse));
    }
    return hn::RebindMask(whole_tag, hn::And(enter <= leave, used_from(node, slot)));
  }

  struct Axis {
    uint32_t near_side;
    uint32_t far_side;
    float front;
    float back;
    float inverse;
  };

  std::array<Axis, 3> axes;
};

/// What is left of a sweep's way once some nodes have been opened. Only this is taken in order.
class Burst {
 public:
  HWY_INLINE Burst(const Tree::Node* nodes, uint32_t root, const Slabs& slabs, float limit) {
    children_[0] = root;
    uint32_t first = 0;
    uint32_t end = 1;
    while (first < std::min(end, most_opened) && (children_[first] & Tree::item_bit) == 0) {
      const Tree::Node& node = nodes[children_[first++]];
      for (uint32_t slot = 0; slot < Tree::width; slot += lanes) {
        auto enter = hn::Zero(tag);
        const auto met = slabs.meeting(node, slot, limit, enter);
        append(hn::BitCast(whole_tag, enter), met, &fractions_[end]);
        end += append(hn::Load(whole_tag, &node.children[slot]), met, &children_[end]);
      }
    }
    first_ = first;
    end_ = end;
  }

  HWY_INLINE std::span<const uint32_t> left() const {
    return std::span(children_).subspan(first_, end_ - first_);
  }

  /// Calls `visit(child)` for each that is left, nearest first, while it is within `limit`.
  template <typename Visit>
  HWY_INLINE void for_each(const float& limit, const Visit& visit) const {
    uint32_t least = 0;
    for (size_t count = left().size(); count > 0; --count) {
      const uint32_t key = least_key_from(least);
      if (std::bit_cast<float>(key & fraction_bits) > limit) {
        return;
      }
      visit(children_[key & 0xFFU]);
      least = key + 1;
    }
  }

 private:
  /// A key is a fraction with its index in the lowest byte. As integers, keys sort by fraction.
  static constexpr uint32_t fraction_bits = 0x7FFFFF00;
  static_assert(burst_capacity <= 256);

  HWY_INLINE uint32_t least_key_from(uint32_t least) const {
    auto best = hn::Set(whole_tag, UINT32_MAX);
    for (uint32_t index = first_; index < end_; index += lanes) {
      const auto keys = hn::Or(
          hn::And(hn::LoadU(whole_tag, &fractions_[index]), hn::Set(whole_tag, fraction_bits)),
          hn::Iota(whole_tag, 0) + hn::Set(whole_tag, index));
      // Those below `least` wrap round to be the greatest.
      best = hn::IfThenElse(hn::FirstN(whole_tag, end_ - index),
                            hn::Min(best, keys - hn::Set(whole_tag, least)), best);
    }
    return hn::GetLane(hn::MinOfLanes(whole_tag, best)) + least;
  }

  std::array<uint32_t, burst_capacity> children_;
  std::array<uint32_t, burst_capacity> fractions_;
  uint32_t first_;
  uint32_t end_;
};

void cast_below(const Tree::Node* nodes, uint32_t root, const Slabs& slabs, float& limit,
                const Tree::Visit& visit, const Tree::Foresee& foresee) {
  const Burst burst(nodes, root, slabs, limit);
  if (burst.left().size() <= most_foreseen) {
    for (const uint32_t child : burst.left()) {
      if ((child & Tree::item_bit) != 0) {
        foresee(child & ~Tree::item_bit);
      }
    }
  }
  burst.for_each(limit, [&](uint32_t child) {
    if ((child & Tree::item_bit) != 0) {
      limit = visit(child & ~Tree::item_bit);
    } else {
      cast_below(nodes, child, slabs, limit, visit, foresee);
    }
  });
}

void cast(const Tree::Node* nodes, uint32_t root, const BoxSweep& sweep, float limit,
          const Tree::Visit& visit, const Tree::Foresee& foresee) {
  cast_below(nodes, root, Slabs(sweep), limit, visit, foresee);
}

}  // namespace
}  // namespace apsis::physics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace apsis::physics {

HWY_EXPORT(find_overlaps);
HWY_EXPORT(cast);

void Tree::find_overlaps(const Bounds& bounds, std::vector<uint32_t>& items) const {
  if (item_count_ > 0) {
    HWY_DYNAMIC_DISPATCH(find_overlaps)(nodes_.data(), root_, bounds, items);
  }
}

void Tree::cast(const BoxSweep& sweep, float limit, const Visit& visit,
                const Foresee& foresee) const {
  if (item_count_ > 0) {
    HWY_DYNAMIC_DISPATCH(cast)(nodes_.data(), root_, sweep, limit, visit, foresee);
  }
}

}  // namespace apsis::physics
#endif
