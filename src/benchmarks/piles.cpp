#include "benchmarks/piles.h"

#include <algorithm>

#include "physics/shapes/definitions.h"
#include "physics/shapes/geometry.h"

namespace apsis::benchmarks {
namespace {

using physics::BodyId;
using physics::Motion;
using physics::Shape;

constexpr double pen_half_width = 50;
constexpr double pen_height = 16;

constexpr double drum_height = 21;
constexpr double drum_radius = 16;
constexpr double drum_half_length = 10;

/// The hull that other engines' convex piles use, which comes from this linear congruential stream.
Shape pile_hull() {
  uint32_t state = 42;
  const auto draw = [&] {
    state = state * 2147001325U + 715136305U;
    return static_cast<float>(state & 0xFFFFU) / 65535 - 0.5F;
  };
  std::vector<Vec3> points;
  while (points.size() < 32) {
    if (const Vec3 point{draw(), draw(), draw()}; length(point) <= 0.5F) {
      points.push_back(normalize(point) * 2.0F);
    }
  }
  return Shape::hull(points).value();
}

/// Ten points of a Fibonacci lattice on a sphere.
Shape rock_hull() {
  std::array<Vec3, 10> points;
  for (int index = 0; index < 10; ++index) {
    const double z = 0.9 - 0.2 * index;
    const DQuat turn = rotation_by(DVec3(0, 0, index * 2 * pi / std::numbers::phi));
    points[index] = Vec3(turn * DVec3(std::sqrt(1 - z * z), 0, z) * 1.5);
  }
  return Shape::hull(points).value();
}

Shape post_hull() {
  std::vector<Vec3> points;
  for (int side = 0; side < 16; ++side) {
    const Vec3 foot(rotation_by(DVec3(0, side * pi / 8, 0)) * DVec3(4, 0, 0));
    points.insert(points.end(), {foot, foot + Vec3(0, 24, 0)});
  }
  return Shape::hull(points).value();
}

/// A piece of a tube along z, between two radii and two angles in degrees.
Shape stave(double inner, double outer, double from, double to) {
  std::vector<Vec3> points;
  for (const double angle : {from, to}) {
    for (const double radius : {inner, outer}) {
      const DVec3 point = rotation_by(DVec3(0, 0, degrees(angle))) * DVec3(radius, 0, 0);
      points.emplace_back(point.x, point.y, -drum_half_length);
      points.emplace_back(point.x, point.y, drum_half_length);
    }
  }
  return Shape::hull(points).value();
}

/// Calls `visit` for each point of a grid that starts at `first`, along x, then z, then y.
template <typename Visit>
void for_each_place(const DVec3& first, double spacing, int side, int layers, const Visit& visit) {
  for (int y = 0; y < layers; ++y) {
    for (int z = 0; z < side; ++z) {
      for (int x = 0; x < side; ++x) {
        visit(first + DVec3(x, y, z) * spacing);
      }
    }
  }
}

/// Notes a piece that is found in a wall, coming from the inside.
template <typename IsInWall>
void watch_walls(Scene& scene, IsInWall is_in_wall) {
  scene.inspect = [is_in_wall](Scene& watched) {
    for (Scene::Piece& piece : watched.pieces) {
      piece.has_escaped = piece.has_escaped || is_in_wall(watched.world.center_of_mass(piece.body));
    }
  };
}

}  // namespace

Scene convex_pile(int side, int layers) {
  Scene scene;
  scene.add_ground(250);
  const Shape hull = pile_hull();
  for_each_place(DVec3(-2 * side, 2, -2 * side), 4, side, layers,
                 [&](const DVec3& place) { scene.add_dynamic(hull, {place}); });
  return scene;
}

Scene junkyard(int layers) {
  Scene scene;
  scene.add_ground(120);
  for (const double side : {-pen_half_width, pen_half_width}) {
    scene.add_fixed(Shape::box(Vec3(1, pen_height / 2, pen_half_width)).value(),
                    {DVec3(side, pen_height / 2, 0)});
    scene.add_fixed(Shape::box(Vec3(pen_half_width, pen_height / 2, 1)).value(),
                    {DVec3(0, pen_height / 2, side)});
  }
  const Shape rock = rock_hull();
  for_each_place(DVec3(-40, 25, -40), 4, 21, layers,
                 [&](const DVec3& place) { scene.add_dynamic(rock, {place}); });

  const auto post_at = [](int step) {
    return rotation_by(DVec3(0, degrees(6) * step * Scene::step_seconds, 0)) * DVec3(35, 0, 0);
  };
  const BodyId post =
      scene.world
          .add_body({.motion = Motion::kinematic, .pose = {post_at(0)}, .shape = post_hull()})
          .value();
  scene.before_step = [=](Scene& stirred) {
    const DVec3 way = post_at(stirred.steps_taken + 1) - stirred.world.pose(post).position;
    stirred.world.set_velocity(post, Vec3(way / Scene::step_seconds), Vec3(0));
  };
  watch_walls(scene, [](const DVec3& point) {
    const double far = std::max(std::abs(point.x), std::abs(point.z));
    const double near = std::min(std::abs(point.x), std::abs(point.z));
    return (point.y < -0.5 && far < 115) ||
           (point.y < pen_height - 1 && std::abs(far - pen_half_width) < 0.5 &&
            near < pen_half_width - 1);
  });
  return scene;
}

Scene washer(int side) {
  Scene scene;
  scene.add_ground(60);
  std::vector<physics::Part> parts;
  for (int angle = 0; angle < 360; angle += 10) {
    parts.push_back({stave(drum_radius, drum_radius + 2, angle - 1, angle + 11)});
    if (angle % 90 == 0) {
      parts.push_back({stave(drum_radius - 2, drum_radius, angle, angle + 10)});
    }
  }
  scene.world
      .add_body({.motion = Motion::kinematic,
                 .pose = {DVec3(0, drum_height, 0)},
                 .angular_velocity = Vec3(0, 0, degrees(25)),
                 .shape = Shape::compound(parts).value()})
      .value();
  const Shape cube = Shape::box(Vec3(0.2F)).value();
  for_each_place(DVec3(0, drum_height, 0) - 0.4 * side, 0.8, side, side,
                 [&](const DVec3& place) { scene.add_dynamic(cube, {place}); });
  watch_walls(scene, [](const DVec3& point) {
    const double radius = length(DVec2(point.x, point.y - drum_height));
    return std::abs(radius - (drum_radius + 1)) < 0.6 && std::abs(point.z) < drum_half_length - 0.5;
  });
  return scene;
}

double mean_height(const Scene& scene) {
  double sum = 0;
  for (const Scene::Piece& piece : scene.pieces) {
    sum += scene.world.pose(piece.body).position.y;
  }
  return sum / static_cast<double>(scene.pieces.size());
}

double deepest_sinking(const Scene& scene) {
  double deepest = 0;
  for (const Scene::Piece& piece : scene.pieces) {
    const physics::Geometry& geometry = scene.world.shape(piece.body).geometry();
    const Pose pose = scene.world.pose(piece.body).to_outer(to_doubles(geometry.principal));
    for (const Vec3& vertex : geometry.hull.vertices) {
      deepest = std::max(deepest, -pose.to_outer(DVec3(vertex)).y);
    }
  }
  return deepest;
}

double escapes(const Scene& scene) {
  return static_cast<double>(std::ranges::count(scene.pieces, true, &Scene::Piece::has_escaped));
}

}  // namespace apsis::benchmarks
