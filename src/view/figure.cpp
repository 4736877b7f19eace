#include "view/figure.h"

#include "view/appearance.h"

namespace apsis::view {

Figure::Figure(const world::World& world, Entity character, render::Renderer& renderer)
    : renderer_(renderer),
      character_(character),
      settings_(*world.store().find<space::Character>(character)),
      suit_(material_of(world, character)),
      ground_velocity_(world.in_site(character).velocity) {
  for (const render::Object& part : astronaut(gait_, settings_.height, suit_)) {
    parts_.push_back(renderer_.add(part));
  }
}

Figure::~Figure() {
  for (const render::ObjectId part : parts_) {
    renderer_.remove(part);
  }
}

void Figure::place(const world::World& world, const Pose& pose, const DVec3& eye, double seconds) {
  const double height = settings_.height;
  gait_.advance(conjugate(pose.rotation) * velocity_over_ground(world) / height,
                world.steps() == 0 || world.is_grounded(character_), seconds);

  const bool is_visible = distance(pose.to_local(eye), DVec3(0, 0.85 * height, 0)) > 0.4 * height;
  std::vector<render::Object> parts = astronaut(gait_, height, suit_);
  for (size_t index = 0; index < parts.size(); ++index) {
    parts[index].pose = pose.to_outer(parts[index].pose);
    parts[index].visible = is_visible;
    renderer_.update(parts_[index], parts[index]);
  }
}

DVec3 Figure::velocity_over_ground(const world::World& world) {
  const space::Kinematics walker = world.in_site(character_);
  if (world.is_grounded(character_)) {
    const physics::World& physics = world.physics();
    const DVec3 down = walker.pose.rotation * DVec3(0, -settings_.height, 0);
    if (const auto hit =
            physics.cast_ray(walker.outer_center(), down, {.ignore = world.body_of(character_)})) {
      const DVec3 arm = hit->point - physics.center_of_mass(hit->body);
      ground_velocity_ = DVec3(physics.velocity(hit->body)) +
                         cross(DVec3(physics.angular_velocity(hit->body)), arm);
    }
  }
  return walker.velocity - ground_velocity_;
}

}  // namespace apsis::view
