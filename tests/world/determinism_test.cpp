#include <cfenv>

#include "base/simd.h"
#include "world/universe.h"

namespace apsis::testing {
namespace {

/// Of `mixed_scene` after 240 steps. It changes whenever the simulation's arithmetic does.
constexpr std::string_view golden_hash = "330a852278b0369f";

/// Enough of every shape to fill several blocks on several threads.
void add_heap(std::vector<Thing>& things) {
  const std::array<std::string, 4> colliders{
      box({0.4, 0.3, 0.5}), ball(0.4, ", restitution = 0.4"),
      "collider.shape = { kind = 'capsule', radius = 0.25, half_height = 0.3 }",
      "collider.shape = { kind = 'hull', points = [[0.5, 0, 0], [-0.3, 0.4, 0.1], [0, -0.4, 0.3], "
      "[-0.2, -0.1, -0.5], [0.1, 0.2, 0.5], [0.2, 0.4, -0.3]] }"};
  Random random(7);
  for (int index = 0; index < 600; ++index) {
    const glm::ivec3 cell(index % 10 - 5, index / 100 + 1, index / 10 % 10 - 5);
    things.push_back({fmt::format("heap{}", index), colliders[random.bits() % colliders.size()],
                      DVec3(cell) * 1.5, random.in_cube(2), Motion::dynamic, random.in_cube(1),
                      random.in_cube(2)});
  }
}

void add_chain(std::vector<Thing>& things) {
  things.push_back({.id = "link0", .position = {0, 14, 0}});
  for (int link = 1; link <= 20; ++link) {
    const std::string joint = fmt::format(
        "joint = {{ a = 'link{}', b = 'link{}', anchor = [-0.3, 0, 0] }}", link - 1, link);
    things.push_back({.id = fmt::format("link{}", link),
                      .toml = ball(0.25) + joint,
                      .position = {0.6 * link, 14, 0},
                      .motion = Motion::dynamic});
  }
}

std::vector<Thing> mixed_scene() {
  std::vector<Thing> things{
      earth_gravity(),
      ground(),
      walker({0, 0, 10}),
      {"well", radial_gravity(3, ", blend = 'add', region = { kind = 'sphere', radius = 7 }")},
      {.id = "paddle", .toml = box({4, 0.5, 0.2}), .motion = Motion::kinematic, .spin = {0, 1, 0}},
      {.id = "sleeper",
       .toml = box(DVec3(0.5)),
       .position = {40, 0.5, 0},
       .motion = Motion::dynamic}};
  add_heap(things);
  add_chain(things);
  return things;
}

void play_until(Trial& trial, uint64_t step) {
  while (trial.world.steps() < step) {
    trial.step({.move = {0.5F, 3}, .turn = 0.002F, .jump = trial.world.steps() % 80 == 70});
  }
}

std::string hash_of_mixed_scene(int threads) {
  Trial trial(universes().back(), mixed_scene(), "", threads);
  play_until(trial, 240);
  return fmt::format("{:016x}", trial.world.hash());
}

TEST(Determinism, AMixedSceneHasOneHashOnAnyThreadsAndSimdLevel) {
  for (const SimdLevel level :
       {SimdLevel::scalar, SimdLevel::sse4, SimdLevel::avx2, SimdLevel::best}) {
    if (!set_simd_level(level)) {
      continue;  // This CPU lacks it.
    }
    for (const int threads : {1, 2, 5}) {
      EXPECT_EQ(hash_of_mixed_scene(threads), golden_hash) << simd_name() << ", " << threads;
    }
  }
}

TEST(Determinism, TheCallersRoundingModeMakesNoDifference) {
  const std::string scene = "[[entity]]\nid = 'a'\nrotation = [1, 2, 3, 4]\n" + radial_gravity(1) +
                            "[[entity]]\nid = 'b'\nposition = [0.1, 0.2, 0.3]\nbody = {}";
  const auto hash_when_rounding = [&](int mode) {
    Jobs jobs(1);
    std::fesetround(mode);
    world::World world = load(scene);
    for (int step = 0; step < 10; ++step) {
      world.step(jobs);
    }
    std::fesetround(FE_TONEAREST);
    return world.hash();
  };
  EXPECT_EQ(hash_when_rounding(FE_UPWARD), hash_when_rounding(FE_TONEAREST));
}

TEST(Determinism, TheHashCoversSimulationButNotLooks) {
  const auto hash_of = [](const std::string& toml, std::string_view settings = "") {
    return Trial({}, {{.id = "a", .toml = toml, .motion = Motion::dynamic}}, settings).world.hash();
  };
  EXPECT_EQ(hash_of(ball(1) + "model.color = '#ff0000'"), hash_of(ball(1)));
  EXPECT_NE(hash_of(ball(1, ", friction = 0.5")), hash_of(ball(1)));
  EXPECT_NE(hash_of(ball(1), "step_rate = 50"), hash_of(ball(1)));

  world::World world = load("format = 1");
  const uint64_t before = world.hash();
  world.random().bits();
  EXPECT_NE(world.hash(), before);
}

TEST_P(InEveryUniverse, ARestoredSnapshotRunsToTheSameHash) {
  Trial trial = start(mixed_scene());
  play_until(trial, 90);
  const world::World snapshot = trial.world;
  play_until(trial, 360);
  const uint64_t first = trial.world.hash();

  trial.world = snapshot;
  EXPECT_EQ(trial.world.hash(), snapshot.hash());
  EXPECT_NE(trial.world.hash(), first);
  play_until(trial, 360);
  EXPECT_EQ(trial.world.hash(), first);
}

}  // namespace
}  // namespace apsis::testing
