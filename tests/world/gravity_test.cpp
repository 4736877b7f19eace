#include "world/universe.h"

namespace apsis::testing {
namespace {

std::string region(double radius) {
  return fmt::format(", region = {{ kind = 'sphere', radius = {} }}", radius);
}

Thing mote(const DVec3& position, const DVec3& velocity = DVec3(0)) {
  return {.id = "mote", .position = position, .motion = Motion::dynamic, .velocity = velocity};
}

TEST_P(InEveryUniverse, ThePullOfATurnedVolumeTurnsWithIt) {
  Thing volume = earth_gravity();
  volume.turn = {0, 0, degrees(50)};
  Trial trial = start({volume, mote({0, 0, 5}), walker()});
  trial.run(2);
  const DVec3 down(sine(degrees(50)), -cosine(degrees(50)), 0);
  EXPECT_TRUE(is_near(trial.velocity("mote"), down * (2 * g), 1e-3));
  EXPECT_TRUE(is_near(trial.velocity("walker"), down * (2 * g), 1e-3));
  EXPECT_TRUE(is_near(trial.seen("walker").pose.rotation * DVec3(0, -1, 0), down, 1e-3));
}

TEST_P(InEveryUniverse, TheHighestPriorityWinsAndThenTheFirstInTheFile) {
  const Trial trial = start({{"low", uniform_gravity({1, 0, 0}, region(30) + ", priority = -1")},
                             {"first", uniform_gravity({2, 0, 0}, region(15))},
                             {"second", uniform_gravity({3, 0, 0}, region(20))},
                             {"high", uniform_gravity({4, 0, 0}, region(5) + ", priority = 1")}});
  EXPECT_TRUE(is_near(trial.gravity_at({0, 4, 0}), {4, 0, 0}, 1e-9));
  EXPECT_TRUE(is_near(trial.gravity_at({0, 14, 0}), {2, 0, 0}, 1e-9));
  EXPECT_TRUE(is_near(trial.gravity_at({0, 19, 0}), {3, 0, 0}, 1e-9));
  EXPECT_TRUE(is_near(trial.gravity_at({0, 29, 0}), {1, 0, 0}, 1e-9));
  EXPECT_TRUE(is_near(trial.gravity_at({0, 31, 0}), {0, 0, 0}, 0));
}

TEST_P(InEveryUniverse, AVolumeThatAddsIsHiddenOnlyByAHigherPriority) {
  const Trial trial = start({earth_gravity(),
                             {"wind", uniform_gravity({1, 0, 0}, ", blend = 'add'")},
                             {"calm", uniform_gravity({0, 0, 0}, region(5) + ", priority = 1")}});
  EXPECT_TRUE(is_near(trial.gravity_at({6, 0, 0}), {1, -g, 0}, 1e-9));
  EXPECT_TRUE(is_near(trial.gravity_at({4, 0, 0}), {0, 0, 0}, 0));
}

TEST_P(InEveryUniverse, ARegionTurnsWithItsEntity) {
  const Trial trial =
      start({{.id = "beam",
              .toml = radial_gravity(3, ", region = { kind = 'box', half_extents = [10, 1, 1] }"),
              .position = {0, 0, 7},
              .turn = {0, 0, pi / 2}}});
  EXPECT_TRUE(is_near(trial.gravity_at({0, 9, 7}), {0, -3, 0}, 1e-9));
  EXPECT_TRUE(is_near(trial.gravity_at({9, 0, 7}), {0, 0, 0}, 0));
  EXPECT_TRUE(is_near(trial.gravity_at({0, -2, 7}), {0, 3, 0}, 1e-9));
}

TEST_P(InEveryUniverse, ABodyCoastsOnceItLeavesARegion) {
  Trial trial = start({{"field", uniform_gravity({4, 0, 0}, region(8))}, mote({0, 0, 0})});
  trial.run(5);
  // It falls 8 m at 4 m/s², to within the kick of one step.
  EXPECT_TRUE(is_near(trial.velocity("mote"), {8, 0, 0}, 4.0 / 60));
}

TEST_P(InEveryUniverse, ACircularOrbitInARadialFieldNeitherGrowsNorDecays) {
  Trial trial = start({{"well", radial_gravity(5)}, mote({20, 0, 0}, {0, 10, 0})});
  trial.run(120, {}, [&] { ASSERT_NEAR(length(trial.position("mote")), 20, 0.1); });
}

TEST_P(InEveryUniverse, AMovingVolumeWakesWhatItComesOver) {
  Trial trial = start(
      {earth_gravity(),
       ground(),
       {.id = "crate", .toml = box(DVec3(0.5)), .position = {0, 0.5, 0}, .motion = Motion::dynamic},
       {.id = "lift",
        .toml = uniform_gravity({0, 2, 0}, region(5) + ", priority = 1"),
        .position = {-11, 0.5, 0},
        .motion = Motion::kinematic,
        .velocity = {2, 0, 0}}});
  trial.run(2.5);
  EXPECT_TRUE(trial.is_asleep("crate"));
  trial.run(1.5);
  EXPECT_TRUE(is_near(trial.velocity("crate"), {0, 2, 0}, 0.1));
}

TEST_P(InEveryUniverse, CratesFallAsleepAllRoundAPlanet) {
  std::vector<Thing> things{{"planet", ball(20) + radial_gravity(g)}};
  for (int index = 0; index < 6; ++index) {
    const DVec3 turn(index, 0, 0);
    things.push_back({std::to_string(index), box(DVec3(0.5)), rotation_by(turn) * DVec3(0, 21, 0),
                      turn, Motion::dynamic});
  }
  Trial trial = start(things);
  trial.run(3);
  for (int index = 0; index < 6; ++index) {
    EXPECT_TRUE(trial.is_asleep(std::to_string(index))) << index;
    EXPECT_NEAR(length(trial.position(std::to_string(index))), 20.5, 0.01) << index;
  }
}

TEST_P(InEveryUniverse, AVolumeDoesNotPullTheBodyThatCarriesIt) {
  Trial trial =
      start({{.id = "ship", .toml = uniform_gravity({0, -g, 0}), .motion = Motion::dynamic},
             mote({0, 0, 0})});
  trial.run(1);
  EXPECT_TRUE(is_near(trial.velocity("ship"), {0, 0, 0}, 0));
  EXPECT_TRUE(is_near(trial.velocity("mote"), {0, -g, 0}, 1e-3));
}

TEST(Gravity, TheSettingAppliesOutsideVolumesAndInTheRootsAxes) {
  const Trial trial({.turn = {0, 0, pi / 2}},
                    {{"bubble", uniform_gravity({0, 0, 1}, region(5))}, mote({0, 0, 0})},
                    "gravity = [0, -10, 0]");
  EXPECT_TRUE(is_near(trial.gravity_at({0, 0, 0}), {0, 0, 1}, 1e-9));
  EXPECT_TRUE(is_near(trial.gravity_at({6, 0, 0}), {-10, 0, 0}, 1e-9));
}

}  // namespace
}  // namespace apsis::testing
