#include "benchmarks/scene.h"

#include <algorithm>

namespace apsis::benchmarks {

physics::BodyId Scene::add_dynamic(const physics::Shape& shape, const Pose& pose,
                                   const physics::Filter& filter) {
  const physics::BodyId body =
      world.add_body({.pose = pose, .gravity = Vec3(0, -10, 0), .shape = shape, .filter = filter})
          .value();
  pieces.push_back({body, pose.position});
  return body;
}

physics::BodyId Scene::add_fixed(const physics::Shape& shape, const Pose& pose,
                                 const physics::Filter& filter) {
  return world
      .add_body({.motion = physics::Motion::fixed, .pose = pose, .shape = shape, .filter = filter})
      .value();
}

void Scene::add_ground(float half_width) {
  add_fixed(physics::Shape::box(Vec3(half_width, 1, half_width)).value(), {DVec3(0, -1, 0)});
}

void Scene::step(Jobs& jobs) {
  if (before_step) {
    before_step(*this);
  }
  world.step(step_seconds, jobs);
  ++steps_taken;
}

double Scene::farthest_move() const {
  double farthest = 0;
  for (const Piece& piece : pieces) {
    farthest = std::max(farthest, distance(world.pose(piece.body).position, piece.start));
  }
  return farthest;
}

}  // namespace apsis::benchmarks
