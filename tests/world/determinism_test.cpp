#include <cfenv>
#include <set>

#include "base/simd.h"
#include "space/body.h"
#include "space/events.h"
#include "space/joints/joint.h"
#include "world/mixed_scene.h"

namespace apsis::testing {
namespace {

/// Of `mixed_scene` after 240 steps. It changes whenever the simulation's arithmetic does.
constexpr std::string_view golden_hash = "fe829fcfe1756a8d";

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

TEST(MixedScene, PutsEveryKindOfShapeAndJointToWork) {
  Trial trial(universes().back(), mixed_scene());
  const entities::Store& store = trial.world.store();
  std::set<size_t> touched_shapes;
  std::set<space::TouchKind> touches;
  trial.run(4, {}, [&] {
    for (const auto& [kind, a, b] : store.events<space::Touch>()) {
      touches.insert(kind);
      for (const Entity entity : {a, b}) {
        if (const auto* collider = store.find<space::Collider>(entity)) {
          touched_shapes.insert(collider->shape.index());
        }
      }
    }
  });
  std::set<size_t> constraints;
  for (const space::Joint& joint : store.column<space::Joint>().values()) {
    constraints.insert(joint.constraint.index());
  }
  EXPECT_EQ(touched_shapes.size(), std::variant_size_v<space::Shape>);
  EXPECT_EQ(constraints.size(), std::variant_size_v<space::Constraint>);
  EXPECT_EQ(touches.size(), 4);
  EXPECT_GT(length(trial.velocity("car")), 3);
  EXPECT_GT(distance(trial.position("link20"), trial.position("link21")), 1);
  EXPECT_TRUE(trial.is_asleep("sleeper"));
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
