#include "world/pose_history.h"

namespace apsis::world {

PoseHistory::PoseHistory(const World& world) : current_(world.store().slot_count()) {
  for (const Entity entity : world.entities()) {
    current_[entity.index] = world.in_site(entity).pose;
  }
  previous_ = current_;
}

void PoseHistory::record(const World& world) {
  for (const Entity entity : moved_) {
    previous_[entity.index] = current_[entity.index];
  }
  moved_.clear();
  world.for_each_moved([&](Entity entity) {
    current_[entity.index] = world.in_site(entity).pose;
    moved_.push_back(entity);
  });
}

Pose PoseHistory::between(Entity entity, double fraction) const {
  const Pose& from = previous(entity);
  const Pose& to = current(entity);
  const DQuat end = dot(from.rotation, to.rotation) < 0 ? -to.rotation : to.rotation;
  return {from.position + (to.position - from.position) * fraction,
          normalize(from.rotation * (1 - fraction) + end * fraction)};
}

}  // namespace apsis::world
