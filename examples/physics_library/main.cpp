#include <apsis/physics/world.h>

using namespace apsis;
using namespace apsis::physics;

int main() {  // NOLINT(bugprone-exception-escape)
  Jobs jobs;  // One thread for each core.
  World world;

  // Bad input gives a `Result` that holds an error, and `value` then throws.
  const Shape slab = Shape::box({50, 1, 50}).value();
  world.add_body({.motion = Motion::fixed, .pose = {{0, -1, 0}}, .shape = slab}).value();
  const BodyDefinition tumbling{.pose = {{0, 5, 0}},
                                .angular_velocity = {1, 2, 3},
                                .gravity = {0, -9.81, 0},
                                .shape = Shape::box({0.5, 0.5, 0.5}).value()};
  const BodyId crate = world.add_body(tumbling).value();

  for (int step = 1; step <= 300; ++step) {
    world.step(1.0 / 60, jobs);
    for (const Impact& impact : world.impacts()) {
      fmt::print("Step {}: an impact at {:.1f} m/s\n", step, impact.speed);
    }
  }

  Hasher hasher;
  world.hash_into(hasher);
  fmt::print("The crate rests {:.2f} m up.\n", world.pose(crate).position.y);
  fmt::print("The hash is {:016x} on every machine.\n", hasher.value());
}
