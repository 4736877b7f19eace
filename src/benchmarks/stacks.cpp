#include "benchmarks/stacks.h"

namespace apsis::benchmarks {

using physics::Shape;

Scene pyramids(int base, int walls_per_side) {
  Scene scene({.sleep = false});
  const double spacing = base + 1;
  scene.add_ground(400);
  const Shape cube = Shape::box(Vec3(0.5F)).value();
  for (int wall = 0; wall < walls_per_side * walls_per_side; ++wall) {
    const auto [across, along] = std::div(wall, walls_per_side);
    const DVec3 middle =
        (DVec3(along, 0, across) - DVec3(1, 0, 1) * (walls_per_side - 1.0) / 2.0) * spacing;
    for (int row = 0; row < base; ++row) {
      for (int place = 0; place < base - row; ++place) {
        scene.add_dynamic(cube, {middle + DVec3(place + (row + 1 - base) / 2.0, row + 0.5, 0)});
      }
    }
  }
  return scene;
}

Scene joint_grid(int side) {
  Scene scene({.sleep = false});
  const Shape ball = Shape::sphere(0.4F).value();
  const physics::Filter nothing{.collides_with = 0};
  std::vector<physics::BodyId> balls;
  const auto join = [&](size_t back, const DVec3& anchor) {
    scene.world
        .add_joint({.a = balls[balls.size() - 1 - back], .b = balls.back(), .anchor = anchor})
        .value();
  };
  for (int column = 0; column < side; ++column) {
    balls.push_back(scene.add_fixed(ball, {DVec3(column, 0, 0)}, nothing));
    for (int row = 1; row < side; ++row) {
      const DVec3 place(column, -row, 0);
      balls.push_back(scene.add_dynamic(ball, {place}, nothing));
      join(1, place + DVec3(0, 0.5, 0));
      if (column > 0) {
        join(side, place - DVec3(0.5, 0, 0));
      }
    }
  }
  return scene;
}

Scene crates(int count) {
  Scene scene({.sleep = false});
  const int side = static_cast<int>(std::ceil(std::sqrt(count)));
  scene.add_ground(static_cast<float>(side + 10));
  const Shape cube = Shape::box(Vec3(0.5F)).value();
  for (int crate = 0; crate < count; ++crate) {
    const auto [row, column] = std::div(crate, side);
    scene.add_dynamic(cube, {DVec3(2 * column - side, 0.5, 2 * row - side)});
  }
  return scene;
}

}  // namespace apsis::benchmarks
