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

/// Splitting keeps every node at least half full, so no tree is 32 levels deep.
constexpr size_t stack_size = size_t{32} * Tree::width;

HWY_INLINE uint32_t bits_of(hn::Mask<decltype(tag)> mask) {
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0];
}

/// A bit for each child that overlaps `bounds`.
HWY_INLINE uint32_t overlapping(const Tree::Node& node, const Bounds& bounds) {
  uint32_t bits = 0;
  for (uint32_t slot = 0; slot < Tree::width; slot += lanes) {
    auto mask = hn::FirstN(tag, lanes);
    for (int axis = 0; axis < 3; ++axis) {
      mask = hn::And(mask, hn::Load(tag, &node.low[axis][slot]) <= hn::Set(tag, bounds.high[axis]));
      mask = hn::And(mask, hn::Load(tag, &node.high[axis][slot]) >= hn::Set(tag, bounds.low[axis]));
    }
    bits |= bits_of(mask) << slot;
  }
  return bits & ((1U << node.count) - 1);
}

void find_overlaps(const Tree::Node* nodes, uint32_t root, const Bounds& query,
                   std::vector<uint32_t>& items) {
  const Bounds bounds = query;
  std::array<uint32_t, stack_size> stack;
  stack[0] = root;
  for (size_t size = 1; size > 0;) {
    const Tree::Node& node = nodes[stack[--size]];
    for (uint32_t bits = overlapping(node, bounds); bits != 0; bits &= bits - 1) {
      const uint32_t child = node.children[std::countr_zero(bits)];
      if ((child & Tree::item_bit) != 0) {
        items.push_back(child & ~Tree::item_bit);
      } else {
        stack[size++] = child;
      }
    }
  }
}

/// A sweep, ready for the slab test.
struct Slabs {
  explicit Slabs(const BoxSweep& sweep) {
    for (int axis = 0; axis < 3; ++axis) {
      const float path = sweep.path[axis];
      const float padding = 5e-7F * (std::abs(sweep.origin[axis]) + std::abs(path));
      const float extent = std::copysign(sweep.half_extents[axis] + padding + 1e-12F, path);
      is_backwards[axis] = std::signbit(path);
      front[axis] = sweep.origin[axis] + extent;
      back[axis] = sweep.origin[axis] - extent;
      inverse[axis] = std::copysign(1 / std::max(std::abs(path), 1e-20F), path);
    }
  }

  /// Which children, from `slot` on, are met within `limit`, and the fraction at which each is.
  HWY_INLINE auto meeting(const Tree::Node& node, uint32_t slot, float limit,
                          hn::Vec<decltype(tag)>& enter) const {
    enter = hn::Zero(tag);
    auto leave = hn::Set(tag, limit);
    for (int axis = 0; axis < 3; ++axis) {
      const auto near = hn::Load(tag, &(is_backwards[axis] ? node.high : node.low)[axis][slot]);
      const auto far = hn::Load(tag, &(is_backwards[axis] ? node.low : node.high)[axis][slot]);
      enter = hn::Max(enter, (near - hn::Set(tag, front[axis])) * hn::Set(tag, inverse[axis]));
      leave = hn::Min(leave, (far - hn::Set(tag, back[axis])) * hn::Set(tag, inverse[axis]));
    }
    const auto is_used = hn::FirstN(tag, node.count - std::min(slot, node.count));
    return hn::RebindMask(whole_tag, hn::And(enter <= leave, is_used));
  }

  std::array<bool, 3> is_backwards{};
  Vec3 front{0};
  Vec3 back{0};
  Vec3 inverse{0};
};

/// Which child a sweep meets cannot be foretold, so nodes are opened in bursts with no branch for
/// each child and no sorting. Only what a burst leaves is taken in order.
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
        hn::StoreU(hn::Compress(hn::Load(whole_tag, &node.children[slot]), met), whole_tag,
                   &children_[end]);
        hn::StoreU(hn::Compress(hn::BitCast(whole_tag, enter), met), whole_tag, &fractions_[end]);
        end += hn::CountTrue(whole_tag, met);
      }
    }
    first_ = first;
    end_ = end;
  }

  /// Calls `visit(child)` for each that is left, nearest first, while it is within `limit`.
  template <typename Visit>
  HWY_INLINE void for_each(const float& limit, const Visit& visit) const {
    uint32_t least = 0;
    for (uint32_t left = end_ - first_; left > 0; --left) {
      const uint32_t key = least_key_from(least);
      if (std::bit_cast<float>(key & fraction_bits) > limit) {
        return;
      }
      visit(children_[key & 0xFFU]);
      least = key + 1;
    }
  }

 private:
  /// More waste work beyond the first hit; fewer take more sorting.
  static constexpr uint32_t most_opened = 30;
  static constexpr uint32_t capacity = (most_opened + 2) * Tree::width;
  static_assert(capacity <= 256);

  /// A key is a fraction with its index in the lowest byte. As integers, keys sort by fraction.
  static constexpr uint32_t fraction_bits = 0x7FFFFF00;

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

  std::array<uint32_t, capacity> children_;
  std::array<uint32_t, capacity> fractions_;
  uint32_t first_;
  uint32_t end_;
};

void cast_below(const Tree::Node* nodes, uint32_t root, const Slabs& slabs, float& limit,
                FunctionRef<float(uint32_t)> visit) {
  Burst(nodes, root, slabs, limit).for_each(limit, [&](uint32_t child) {
    if ((child & Tree::item_bit) != 0) {
      limit = visit(child & ~Tree::item_bit);
    } else {
      cast_below(nodes, child, slabs, limit, visit);
    }
  });
}

void cast(const Tree::Node* nodes, uint32_t root, const BoxSweep& sweep, float limit,
          FunctionRef<float(uint32_t)> visit) {
  cast_below(nodes, root, Slabs(sweep), limit, visit);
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

void Tree::cast(const BoxSweep& sweep, float limit, FunctionRef<float(uint32_t)> visit) const {
  if (item_count_ > 0) {
    HWY_DYNAMIC_DISPATCH(cast)(nodes_.data(), root_, sweep, limit, visit);
  }
}

}  // namespace apsis::physics
#endif
