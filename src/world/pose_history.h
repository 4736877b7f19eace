#pragma once

#include <vector>

#include "world/world.h"

namespace apsis::world {

/// Each entity's pose in the site at the last two steps, for drawing between them. It is kept
/// outside the world, so that a world which nobody draws does not pay for it.
class PoseHistory {
 public:
  /// Make a new one after restoring a snapshot.
  explicit PoseHistory(const World& world);

  /// Call it after every step. It costs in proportion to what moved.
  void record(const World& world);

  const Pose& previous(Entity entity) const { return previous_[entity.index]; }
  const Pose& current(Entity entity) const { return current_[entity.index]; }

  /// `fraction` runs from 0 at the previous step to 1 at the current one.
  Pose between(Entity entity, double fraction) const;

  /// The only entities whose two poses may differ.
  std::span<const Entity> moved() const { return moved_; }

 private:
  std::vector<Pose> previous_;
  std::vector<Pose> current_;
  std::vector<Entity> moved_;
};

}  // namespace apsis::world
