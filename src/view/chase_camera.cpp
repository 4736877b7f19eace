#include "view/chase_camera.h"

#include <algorithm>

#include "space/joints/vehicle.h"
#include "view/easing.h"

namespace apsis::view {
namespace {

/// In seconds.
constexpr double up_lag = 0.2;
constexpr double turn_lag = 0.35;

}  // namespace

ChaseCamera::ChaseCamera(const world::World& world, Entity vehicle)
    : body_(world.body_of(vehicle)), heading_(world.in_site(vehicle).pose.rotation) {
  for (const space::Wheel& wheel : world.store().find<space::Vehicle>(vehicle)->wheels) {
    size_ = std::max<double>(size_, length(wheel.position) + wheel.radius);
  }
}

void ChaseCamera::move(const Look& look) {
  heading_ *= rotation_by({0, look.turn, 0});
  pitch_ = std::clamp(pitch_ + look.pitch, degrees(-80), degrees(5));
}

Shot ChaseCamera::follow(const world::World& world, const Pose& pose, double seconds) {
  const DVec3 y(0, 1, 0);
  const DVec3 up = direction_or(-world.gravity_at(pose.position), pose.rotation * y);
  heading_ = rotation_by(turn_between(heading_ * y, up) * easing(seconds, up_lag)) * heading_;

  // A vehicle that points straight up or down has no heading to follow.
  const DVec3 back = conjugate(heading_) * (pose.rotation * DVec3(0, 0, 1));
  const double turn = arc_tangent(back.x, back.z) * (1 - back.y * back.y);
  heading_ = normalize(heading_ * rotation_by(y * (turn * easing(seconds, turn_lag))));

  const DQuat rotation = heading_ * rotation_by({pitch_, 0, 0});
  const DVec3 pivot = pose.position + heading_ * y * (0.7 * size_);
  const DVec3 boom = rotation * DVec3(0, 0, 4 * size_);
  const auto wall = world.physics().cast_ray(pivot, boom, {.ignore = body_});
  const double share = wall ? 0.9 * wall->fraction : 1;
  return {.camera = {{pivot + boom * share, rotation}, degrees(55), 0.05 * size_},
          .up = heading_ * y,
          .shadow_reach = 70 * size_};
}

}  // namespace apsis::view
