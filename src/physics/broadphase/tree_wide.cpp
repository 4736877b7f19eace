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

  /// A bit for each child met within `limit`, and the fraction at which each is entered.
  HWY_INLINE uint32_t meeting(const Tree::Node& node, float limit, float* fractions) const {
    uint32_t bits = 0;
    for (uint32_t slot = 0; slot < Tree::width; slot += lanes) {
      auto enter = hn::Zero(tag);
      auto leave = hn::Set(tag, limit);
      for (int axis = 0; axis < 3; ++axis) {
        const auto near = hn::Load(tag, &(is_backwards[axis] ? node.high : node.low)[axis][slot]);
        const auto far = hn::Load(tag, &(is_backwards[axis] ? node.low : node.high)[axis][slot]);
        enter = hn::Max(enter, (near - hn::Set(tag, front[axis])) * hn::Set(tag, inverse[axis]));
        leave = hn::Min(leave, (far - hn::Set(tag, back[axis])) * hn::Set(tag, inverse[axis]));
      }
      hn::StoreU(enter, tag, fractions + slot);
      bits |= bits_of(enter <= leave) << slot;
    }
    return bits & ((1U << node.count) - 1);
  }

  std::array<bool, 3> is_backwards{};
  Vec3 front{0};
  Vec3 back{0};
  Vec3 inverse{0};
};

void cast(const Tree::Node* nodes, uint32_t root, const BoxSweep& sweep, float limit,
          FunctionRef<float(uint32_t)> visit) {
  struct Pending {
    uint32_t child;
    float fraction;
  };
  const Slabs slabs(sweep);
  std::array<Pending, stack_size> stack;
  stack[0] = {root, 0};
  for (size_t size = 1; size > 0;) {
    const Pending next = stack[--size];
    if (next.fraction > limit) {
      continue;
    }
    if ((next.child & Tree::item_bit) != 0) {
      limit = visit(next.child & ~Tree::item_bit);
      continue;
    }
    const Tree::Node& node = nodes[next.child];
    std::array<float, Tree::width> fractions;
    const size_t first = size;
    for (uint32_t bits = slabs.meeting(node, limit, fractions.data()); bits != 0;
         bits &= bits - 1) {
      // Sorted, with the nearest on top.
      const int slot = std::countr_zero(bits);
      size_t index = size++;
      for (; index > first && stack[index - 1].fraction < fractions[slot]; --index) {
        stack[index] = stack[index - 1];
      }
      stack[index] = {node.children[slot], fractions[slot]};
    }
  }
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
