#include "benchmarks/stacks.h"
#include "physics/lab.h"
#include "physics/same_everywhere.h"
#include "physics/samples.h"

namespace apsis::physics {
namespace {

/// A wall large enough for threads to share, pelted with every shape, beside a swinging chain.
World busy_world() {
  benchmarks::Scene scene = benchmarks::pyramids(34, 1);
  Random random(41);
  BodyId previous = scene.add_fixed({}, {DVec3(0, 30, 8)});
  for (int index = 0; index < 60; ++index) {
    const BodyDefinition thrown{.pose = {DVec3(index - 30, 6, -6), random.rotation()},
                                .velocity = Vec3(random.in_cube(3) + DVec3(0, 0, 12)),
                                .gravity = Vec3(0, -gravity, 0),
                                .shape = random_shape(random, index, 0.4),
                                .material = {.restitution = index % 2 == 0 ? 0.5F : 0}};
    scene.world.add_body(thrown).value();
    if (index < 20) {
      const BodyId link =
          scene.add_dynamic(random_shape(random, index, 0.3), {DVec3(index + 0.5, 30, 8)});
      scene.world.add_joint({.a = previous, .b = link, .anchor = DVec3(index, 30, 8)}).value();
      previous = link;
    }
  }
  return scene.world;
}

uint64_t hash_after(World& world, int steps, int threads) {
  Jobs jobs(threads);
  for (int step = 0; step < steps; ++step) {
    world.step(step_seconds, jobs);
  }
  return hash_of(world);
}

TEST(Determinism, ThreadsAndVectorWidthChangeNothing) {
  const auto run = [](int threads) {
    World world = busy_world();
    return hash_after(world, 100, threads);
  };
  expect_same_everywhere(run);
}

TEST(Determinism, ASnapshotRestoresAndForks) {
  World world = busy_world();
  const uint64_t saved = hash_after(world, 40, 1);
  World snapshot = world;
  const uint64_t expected = hash_after(world, 60, 1);
  EXPECT_NE(expected, saved);
  world = snapshot;
  EXPECT_EQ(hash_of(world), saved);
  EXPECT_EQ(hash_after(world, 60, 2), expected);
  EXPECT_EQ(hash_after(snapshot, 60, 1), expected);
}

}  // namespace
}  // namespace apsis::physics
