#include "view/viewpoints.h"

#include <algorithm>

#include "world/presentation.h"

namespace apsis::view {

Viewpoints::Viewpoints(const world::World& world) {
  const auto& cameras = world.store().column<world::Camera>();
  cameras_.assign(cameras.entities().begin(), cameras.entities().end());
  chosen_ =
      std::ranges::find(cameras.values(), true, &world::Camera::active) - cameras.values().begin();

  const std::span<const Entity> characters = world.store().column<space::Character>().entities();
  const std::span<const Entity> vehicles = world.store().column<space::Vehicle>().entities();
  if (!characters.empty()) {
    player_ = characters.front();
    follower_.emplace(world, player_);
  } else if (!vehicles.empty()) {
    vehicle_ = vehicles.front();
    chaser_.emplace(world, vehicle_);
  } else {
    orbit_.emplace(world);
  }
}

void Viewpoints::next() {
  if (follower_ && chosen_ == cameras_.size()) {
    follower_->set_person(follower_->person() == Person::third ? Person::first : Person::third);
    if (follower_->person() == Person::first) {
      return;
    }
  }
  chosen_ = (chosen_ + 1) % (cameras_.size() + 1);
}

bool Viewpoints::choose_camera(Entity entity) {
  const auto found = std::ranges::find(cameras_, entity);
  if (found == cameras_.end()) {
    return false;
  }
  chosen_ = found - cameras_.begin();
  return true;
}

void Viewpoints::look(const Look& look) {
  if (chosen_ < cameras_.size()) {
    return;
  }
  if (follower_) {
    follower_->pitch_by(look.pitch);
  } else if (chaser_) {
    chaser_->move(look);
  } else if (orbit_) {
    orbit_->move(look);
  }
}

Shot Viewpoints::shoot(const world::World& world, const world::PoseHistory& history,
                       const Moment& moment, double aspect) {
  // These keep up while a `camera` is in use, so that they are in place when it is left.
  Shot shot;
  if (follower_) {
    shot = follower_->follow(world, pose_of(player_, history, moment), moment.seconds);
  } else if (chaser_) {
    shot = chaser_->follow(world, pose_of(vehicle_, history, moment), moment.seconds);
  } else if (orbit_) {
    shot = orbit_->frame(history, moment.fraction, aspect);
  }
  if (chosen_ == cameras_.size()) {
    return shot;
  }
  const Entity camera = cameras_[chosen_];
  const Pose pose = pose_of(camera, history, moment);
  return {.camera = {pose, world.store().find<world::Camera>(camera)->field_of_view, 0.01},
          .up = up_against(world.gravity_at(pose.position))};
}

Pose Viewpoints::pose_of(Entity entity, const world::PoseHistory& history,
                         const Moment& moment) const {
  Pose pose = history.between(entity, moment.fraction);
  if (entity == player_) {
    pose.rotation *= rotation_by({0, moment.turn_ahead, 0});
  }
  return pose;
}

}  // namespace apsis::view
