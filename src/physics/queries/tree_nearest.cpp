// The tree's search by distance.

#include <algorithm>

#include "physics/broadphase/tree.h"

namespace apsis::physics {
namespace {

/// Gives the reach that is left.
float visit_below(std::span<const Tree::Node> nodes, uint32_t index, const Bounds& bounds,
                  float reach, FunctionRef<float(uint32_t)> visit) {
  const Tree::Node& node = nodes[index];
  std::array<std::pair<float, uint32_t>, Tree::width> children;
  size_t count = 0;
  for (uint32_t slot = 0; slot < node.count; ++slot) {
    const Bounds child = node.bounds(slot);
    const Vec3 gaps = max(max(child.low - bounds.high, bounds.low - child.high), 0.0F);
    if (const float distance = length(gaps); distance <= std::max(reach, 0.0F)) {
      // Nearest first.
      const std::pair entry(distance, node.children[slot]);
      size_t place = count++;
      for (; place > 0 && entry < children[place - 1]; --place) {
        children[place] = children[place - 1];
      }
      children[place] = entry;
    }
  }
  for (const auto& [distance, child] : std::span(children).first(count)) {
    if (distance <= std::max(reach, 0.0F)) {
      reach = (child & Tree::item_bit) != 0 ? visit(child & ~Tree::item_bit)
                                            : visit_below(nodes, child, bounds, reach, visit);
    }
  }
  return reach;
}

}  // namespace

void Tree::visit_nearest(const Bounds& bounds, float reach,
                         FunctionRef<float(uint32_t)> visit) const {
  if (item_count_ > 0) {
    visit_below(nodes_, root_, bounds, reach, visit);
  }
}

}  // namespace apsis::physics
