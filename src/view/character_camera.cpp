#include "view/character_camera.h"

#include <algorithm>

#include "physics/shapes/geometry.h"
#include "view/easing.h"

namespace apsis::view {
namespace {

/// From the eyes to the camera, in the camera's axes and in heights of the character.
constexpr DVec3 boom_in_heights{0, 0.4, 3.3};

constexpr double field_of_view = degrees(55);
constexpr double first_pitch = degrees(-19);
constexpr double most_pitch = degrees(85);

/// In seconds. Longer is gentler, but leaves the horizon tilted for longer.
constexpr double up_lag = 0.1;
constexpr double boom_lag = 0.2;

/// Whether a shape is too thin to hide someone `radius` in half width, as a post or a ball is.
bool is_slender(const physics::Shape& shape, double radius) {
  const Vec3& size = shape.geometry().half_extents;
  const float middle = std::clamp(size.z, std::min(size.x, size.y), std::max(size.x, size.y));
  return middle + shape.geometry().radius <= radius;
}

}  // namespace

CharacterCamera::CharacterCamera(const world::World& world, Entity character)
    : body_(world.body_of(character)),
      height_(world.store().find<space::Character>(character)->height),
      radius_(world.store().find<space::Character>(character)->radius),
      probe_(*physics::Shape::sphere(static_cast<float>(0.6 * radius_))),
      pitch_(first_pitch),
      leading_up_(world.in_site(character).pose.rotation * DVec3(0, 1, 0)),
      up_(leading_up_),
      suspension_(world.in_site(character).pose.position, world.in_site(character).velocity,
                  0.2 * height_) {}

void CharacterCamera::pitch_by(double angle) {
  pitch_ = std::clamp(pitch_ + angle, -most_pitch, most_pitch);
}

Shot CharacterCamera::follow(const world::World& world, const Pose& pose, double seconds) {
  const DVec3 own_up = pose.rotation * DVec3(0, 1, 0);
  trail_up(own_up, seconds);
  const DQuat rotation =
      rotation_by(turn_between(own_up, up_)) * pose.rotation * rotation_by({pitch_, 0, 0});

  const DVec3 head = pose.to_outer(DVec3(0, height_ - 0.8 * radius_, 0));
  const DVec3 bob = own_up * suspension_.carry(pose.position, own_up, seconds);
  const DVec3 eye = head + bob * clear_share(world.physics(), head, bob);
  const DVec3 boom = rotation * boom_in_heights * height_;
  const double clear = clear_share(world.physics(), eye, boom);
  const double wanted = person_ == Person::third ? clear : 0;
  extension_ = std::min(extension_ + (wanted - extension_) * easing(seconds, boom_lag), clear);

  return {.camera = {{eye + boom * extension_, rotation}, field_of_view, 0.15 * radius_},
          .up = up_,
          .shadow_reach = 70 * height_};
}

void CharacterCamera::trail_up(const DVec3& up, double seconds) {
  const auto ease = [share = easing(seconds, up_lag)](const DVec3& from, const DVec3& to) {
    return normalize(rotation_by(turn_between(from, to) * share) * from);
  };
  leading_up_ = ease(leading_up_, up);
  up_ = ease(up_, leading_up_);
}

// Jumping in front of each post that goes by would be worse than looking past it.
double CharacterCamera::clear_share(const physics::World& physics, const DVec3& eye,
                                    const DVec3& boom) const {
  const auto first = physics.cast_shape(probe_, {eye}, boom, {.ignore = body_});
  if (!first) {
    return 1;
  }
  const double share = first->fraction;
  if (share == 1 || !is_slender(physics.shape(first->body), radius_)) {
    return share;
  }
  const auto second =
      physics.cast_shape(probe_, {eye + boom * share}, boom * (1 - share), {.ignore = first->body});
  return second ? share + (1 - share) * second->fraction : 1;
}

}  // namespace apsis::view
