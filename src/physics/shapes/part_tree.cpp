#include "physics/shapes/part_tree.h"

namespace apsis::physics {

Tree tree_of(std::span<const Bounds> boxes) {
  Tree tree;
  for (uint32_t item = 0; item < boxes.size(); ++item) {
    tree.insert(item, boxes[item]);
  }
  tree.rebuild_if_worn();
  // A copy has no spare room.
  return {tree};
}

Bounds bounds_of(const Geometry& geometry, const Pose& pose) {
  const Vec3 core =
      min(turned_extents(Quat(pose.rotation), geometry.half_extents), geometry.core_radius);
  return Bounds::around(pose.position, core * 1.000001F + geometry.radius);
}

}  // namespace apsis::physics
