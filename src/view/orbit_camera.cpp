#include "view/orbit_camera.h"

#include <algorithm>

#include "physics/shapes/geometry.h"
#include "space/joints/joint.h"
#include "view/appearance.h"

namespace apsis::view {
namespace {

constexpr double field_of_view = degrees(45);

/// Scenery is framed if it lies wholly within this many radii of the ball that holds the dynamic
/// bodies, and the ground below them if it lies within `ground_reach`.
constexpr double scenery_reach = 4;
constexpr double ground_reach = 30;

/// A ball that holds an entity's shape, or else just a point.
struct Extent {
  DVec3 center{0};
  double radius = 0;
  Entity entity;
};

Extent enclose(std::span<const Extent> extents) {
  DVec3 low = extents.front().center;
  DVec3 high = low;
  for (const Extent& extent : extents) {
    low = min(low, extent.center - extent.radius);
    high = max(high, extent.center + extent.radius);
  }
  Extent whole{(low + high) / 2.0};
  for (const Extent& extent : extents) {
    whole.radius = std::max(whole.radius, distance(extent.center, whole.center) + extent.radius);
  }
  return whole;
}

std::vector<Extent> find_shapes(const world::World& world) {
  std::vector<Extent> extents;
  space::ShapeCache shapes;
  for (const Entity entity : world.entities()) {
    if (const std::optional<space::Shape> shape = shown_shape(world, entity)) {
      const physics::Geometry& geometry = shapes.cook(*shape)->geometry();
      extents.push_back({world.in_site(entity).pose.to_outer(DVec3(geometry.principal.position)),
                         geometry.core_radius + geometry.radius, entity});
    }
  }
  return extents;
}

/// Adds to `bodies` what they hang from, what they will land on and what stands near them.
void add_surroundings(const world::World& world, std::span<const Extent> scenery,
                      std::vector<Extent>& bodies) {
  const Extent core = enclose(bodies);
  const DVec3 gravity = world.gravity_at(core.center);
  const Extent lowest =
      std::ranges::max(bodies, {}, [&](const Extent& body) { return dot(body.center, gravity); });
  if (gravity != DVec3(0)) {
    const DVec3 fall = up_against(gravity) * (-ground_reach * core.radius);
    if (const auto hit = world.physics().cast_ray(lowest.center, fall,
                                                  {.ignore = world.body_of(lowest.entity)})) {
      bodies.push_back({hit->point, lowest.radius});
    }
  }
  world.store().column<space::Joint>().for_each([&](Entity entity, const space::Joint& joint) {
    bodies.push_back({world.in_site(entity).pose.to_outer(joint.anchor)});
  });
  std::ranges::copy_if(scenery, std::back_inserter(bodies), [&](const Extent& extent) {
    return distance(extent.center, core.center) + extent.radius < scenery_reach * core.radius;
  });
}

}  // namespace

OrbitCamera::OrbitCamera(const world::World& world) {
  std::vector<Extent> bodies;
  std::vector<Extent> scenery;
  for (const Extent& extent : find_shapes(world)) {
    (is_dynamic(world, extent.entity) ? bodies : scenery).push_back(extent);
  }
  if (bodies.empty()) {
    bodies.swap(scenery);
  }
  if (bodies.empty()) {
    return;
  }
  for (const Extent& body : bodies) {
    subjects_.push_back({body.entity, world.in_site(body.entity).pose.to_local(body.center)});
  }
  add_surroundings(world, scenery, bodies);
  const Extent whole = enclose(bodies);
  focus_ = whole.center;
  radius_ = whole.radius;
  up_ = up_against(world.gravity_at(focus_));
}

void OrbitCamera::move(const Look& look) {
  look_.turn += look.turn;
  look_.pitch = std::clamp(look_.pitch + look.pitch, -pi / 2, pi / 2);
  look_.zoom = std::clamp(look_.zoom + look.zoom, -10.0, 10.0);
}

Shot OrbitCamera::frame(const world::PoseHistory& history, double fraction, double aspect) {
  if (!subjects_.empty() && !history.moved().empty()) {
    const DVec3 middle = middle_of_subjects(history, fraction);
    focus_ = middle + clamp_length(focus_ - middle, radius_);
  }
  const double half_angle = std::atan(std::tan(field_of_view / 2) * std::min(aspect, 1.0));
  const double range = 1.15 * radius_ / sine(half_angle) * std::exp(-look_.zoom);
  const DQuat rotation =
      upright(up_) * rotation_by({0, look_.turn, 0}) * rotation_by({look_.pitch, 0, 0});
  return {
      .camera = {{focus_ + rotation * DVec3(0, 0, range), rotation}, field_of_view, range / 1e3},
      .up = up_,
      .shadow_reach = 5 * range};
}

// A median, unlike a mean, is not dragged off by a body that falls for ever.
DVec3 OrbitCamera::middle_of_subjects(const world::PoseHistory& history, double fraction) const {
  constexpr size_t most_samples = 256;
  std::vector<DVec3> points;
  for (size_t index = 0; index < subjects_.size(); index += 1 + subjects_.size() / most_samples) {
    const auto& [entity, center] = subjects_[index];
    points.push_back(history.between(entity, fraction).to_outer(center));
  }
  DVec3 middle;
  const auto median = points.begin() + std::ssize(points) / 2;
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::nth_element(points, median, {}, [&](const DVec3& point) { return point[axis]; });
    middle[axis] = (*median)[axis];
  }
  return middle;
}

}  // namespace apsis::view
