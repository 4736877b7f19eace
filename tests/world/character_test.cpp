#include "world/universe.h"

// The walker has the default settings, and starts facing -z.

namespace apsis::testing {
namespace {

constexpr physics::CharacterInput forwards(float speed) {
  return {.move = {0, speed}};
}

/// A block whose near face is 2 m ahead of the walker.
Thing ledge(double height) {
  return {"ledge", box({5, height / 2, 10}), {0, height / 2, -12}};
}

/// Ground that rises towards -z.
std::vector<Thing> walker_on_slope(double angle) {
  const DVec3 turn(angle, 0, 0);
  return {earth_gravity(),
          {"slope", box({50, 1, 50}), rotation_by(turn) * DVec3(0, -1, 0), turn},
          walker({0, 0.3 / cosine(angle) - 0.3, 0})};
}

std::vector<Thing> walker_behind_crate(double mass) {
  return {earth_gravity(),
          ground(),
          walker(),
          {.id = "crate",
           .toml = box({1, 0.5, 1}),
           .position = {0, 0.5, -2},
           .motion = Motion::dynamic,
           .body = fmt::format("mass = {}", mass)}};
}

TEST_P(InEveryUniverse, CharacterGainsAndLosesSpeedAtItsAcceleration) {
  Trial trial = start({earth_gravity(), ground(), walker()});
  trial.run(0.5);
  trial.run(0.1, forwards(6));
  EXPECT_TRUE(is_near(trial.velocity("walker"), {0, 0, -3}, 0.03));
  trial.run(1, forwards(6));
  EXPECT_TRUE(is_near(trial.velocity("walker"), {0, 0, -6}, 0.03));
  trial.run(0.1);
  EXPECT_TRUE(is_near(trial.velocity("walker"), {0, 0, -3}, 0.03));
  trial.run(0.5);
  EXPECT_TRUE(is_near(trial.velocity("walker"), {0, 0, 0}, 1e-3));
}

TEST_P(InEveryUniverse, CharacterTurnsLeftAndStepsRight) {
  Trial trial = start({earth_gravity(), ground(), walker()});
  trial.run(0.5, {.turn = static_cast<float>(pi / 60)});
  trial.run(1, {.move = {1, 2}});
  EXPECT_TRUE(is_near(trial.velocity("walker"), {-2, 0, -1}, 0.02));
}

TEST_P(InEveryUniverse, CharacterSteersInTheAirAtItsAirAcceleration) {
  Trial trial = start({earth_gravity(), ground(), walker({0, 50, 0})});
  trial.run(0.5, forwards(5));
  EXPECT_FALSE(trial.is_grounded());
  EXPECT_TRUE(is_near(trial.velocity("walker"), {0, -g / 2, -3}, 0.03));
}

TEST_P(InEveryUniverse, CharacterJumpsAsHighAsItsSpeedAllowsAndOnlyFromTheGround) {
  Trial trial = start({earth_gravity(), ground(), walker()});
  trial.run(0.5);
  double highest = 0;
  trial.run(0.9, {.jump = true}, [&] { highest = std::max(highest, trial.position("walker").y); });
  EXPECT_NEAR(highest, 5 * 5 / (2 * g), 0.03);
  EXPECT_FALSE(trial.is_grounded());
  trial.run(0.5);
  EXPECT_TRUE(trial.is_grounded());
  EXPECT_TRUE(is_near(trial.position("walker"), {0, 0, 0}, 0.01));
}

TEST_P(InEveryUniverse, CharacterWalksUpAndDownAStepWithoutLeavingTheGround) {
  Trial trial = start({earth_gravity(), ground(), ledge(0.3), walker()});
  trial.run(0.2);
  const auto stays_grounded = [&] { ASSERT_TRUE(trial.is_grounded()) << trial.world.steps(); };
  trial.run(2, forwards(3), stays_grounded);
  EXPECT_NEAR(trial.position("walker").y, 0.3, 0.01);
  EXPECT_LT(trial.position("walker").z, -5);
  trial.run(2.5, forwards(-3), stays_grounded);
  EXPECT_NEAR(trial.position("walker").y, 0, 0.01);
}

TEST_P(InEveryUniverse, CharacterIsStoppedByALedgeAboveItsStepHeight) {
  Trial trial = start({earth_gravity(), ground(), ledge(0.45), walker()});
  trial.run(3, forwards(3));
  EXPECT_TRUE(is_near(trial.position("walker"), {0, 0, -1.7}, 0.02));
}

TEST_P(InEveryUniverse, CharacterStandsOnAndClimbsAWalkableSlope) {
  Trial trial = start(walker_on_slope(degrees(40)));
  trial.run(0.5);
  const DVec3 first = trial.position("walker");
  trial.run(5);
  EXPECT_TRUE(is_near(trial.position("walker"), first, 1e-3));
  trial.run(2, forwards(2), [&] { ASSERT_TRUE(trial.is_grounded()); });
  EXPECT_GT(trial.position("walker").y - first.y, 0.9 * 4 * sine(degrees(40)));
}

TEST_P(InEveryUniverse, CharacterSlidesDownASlopeThatIsTooSteep) {
  Trial trial = start(walker_on_slope(degrees(55)));
  trial.run(2, forwards(3));
  EXPECT_FALSE(trial.is_grounded());
  EXPECT_LT(trial.position("walker").y, -2);
}

TEST_P(InEveryUniverse, CharacterStandsStillOnAFastDeck) {
  Thing deck{"deck", box({5, 0.5, 5}), {0, -0.5, 0}, DVec3(0), Motion::kinematic, {2000, -50, 0}};
  Thing rider = walker();
  rider.velocity = deck.velocity;
  Trial trial = start({earth_gravity(), deck, rider});
  trial.run(60, {}, [&] {
    ASSERT_TRUE(trial.is_grounded()) << trial.world.steps();
    ASSERT_TRUE(is_near(trial.seen("walker", "deck").pose.position, {0, 0.5, 0}, 1e-3));
  });
  EXPECT_TRUE(is_near(trial.position("walker"), deck.velocity * 60.0, 1e-3));
}

TEST_P(InEveryUniverse, CharacterRidesAPlatformAndLandsOnItAfterAJump) {
  const Thing platform{"platform", box({2, 0.5, 2}),  {0, 4.5, 0},
                       DVec3(0),   Motion::kinematic, {6, 1, 0}};
  Thing rider = walker({0, 5, 0});
  rider.velocity = platform.velocity;
  Trial trial = start({earth_gravity(), ground(), platform, rider});
  trial.run(2);
  EXPECT_TRUE(is_near(trial.seen("walker", "platform").pose.position, {0, 0.5, 0}, 1e-3));
  trial.step({.jump = true});
  trial.run(2);
  EXPECT_TRUE(is_near(trial.seen("walker", "platform").pose.position, {0, 0.5, 0}, 0.02));
}

TEST_P(InEveryUniverse, CharacterKeepsItsPlaceAndHeadingOnATurntable) {
  Thing table = ground();
  table.motion = Motion::kinematic;
  table.spin = {0, 0.5, 0};
  Trial trial = start({earth_gravity(), table, walker({3, 0, 0})});
  trial.run(1);
  const Pose first = trial.seen("walker", "ground").pose;
  trial.run(20);
  const Pose last = trial.seen("walker", "ground").pose;
  EXPECT_TRUE(is_near(last.position, first.position, 1e-3));
  EXPECT_LT(length(turn_of(first.to_local(last).rotation)), 1e-3);
}

TEST_P(InEveryUniverse, CharacterPushesALightCrate) {
  Trial trial = start(walker_behind_crate(40));
  trial.run(3, forwards(2));
  EXPECT_LT(trial.position("crate").z, -6);
  EXPECT_NEAR(trial.position("walker").y, 0, 0.01);
}

TEST_P(InEveryUniverse, CharacterCannotPushMoreThanItsLegsCan) {
  // Its legs give 80 kg × 30 m/s² = 2.4 kN, and friction holds this crate with 11.8 kN.
  Trial trial = start(walker_behind_crate(2000));
  trial.run(3, forwards(2));
  EXPECT_TRUE(is_near(trial.position("crate"), {0, 0.5, -2}, 0.005));
}

TEST_P(InEveryUniverse, AFastThinWallPushesACharacterAndNeverPassesThrough) {
  const Thing wall{"wall",   box({0.05, 5, 5}), {-20.7, 0, 0},
                   DVec3(0), Motion::kinematic, {100, 0, 0}};
  Trial trial = start({earth_gravity(), ground(), wall, walker()});
  trial.run(1, {}, [&] { ASSERT_GT(trial.seen("walker", "wall").pose.position.x, 0.3); });
  EXPECT_GT(trial.position("walker").x, 79);
}

TEST_P(InEveryUniverse, CharacterCrossesAPlankBetweenPlanetsAndComesBack) {
  const std::string planet =
      ball(20) + radial_gravity(g, ", region = { kind = 'sphere', radius = 35 }");
  const std::string plank =
      box({1, 0.1, 27.5}) +
      uniform_gravity({0, -g, 0},
                      ", priority = 1, region = { kind = 'box', half_extents = [2, 4, 31] }");
  Thing traveller = walker(rotation_by({0.5, 0, 0}) * DVec3(0, 20, 0));
  traveller.turn = {0.5, 0, 0};
  Trial trial = start({{"home", planet},
                       {"away", planet, {0, 0, -55}},
                       {"plank", plank, {0, 19.9, -27.5}},
                       traveller});

  DQuat view = trial.seen("walker").pose.rotation;
  const auto check = [&] {
    const Pose pose = trial.seen("walker").pose;
    // The default `righting_speed` is 3 rad/s.
    ASSERT_LE(length(turn_of(pose.rotation * conjugate(view))), 3.001 / 60);
    view = pose.rotation;
    ASSERT_TRUE(trial.is_grounded()) << trial.world.steps();
    ASSERT_NEAR(pose.position.x, 0, 0.01);
    if (pose.position.z < 0 && pose.position.z > -55) {
      ASSERT_TRUE(is_near(trial.gravity_at(pose.to_outer(DVec3(0, 0.9, 0))), {0, -g, 0}, 1e-9));
    }
  };
  trial.run(15, forwards(5), check);
  trial.run(1, {}, check);
  const Pose there = trial.seen("walker", "away").pose;
  EXPECT_LT(there.position.z, -8);
  EXPECT_TRUE(is_near(there.position, there.rotation * DVec3(0, 20, 0), 0.05));

  trial.run(2, {.turn = static_cast<float>(pi / 120)}, check);
  trial.run(15, forwards(5), check);
  trial.run(1, {}, check);
  EXPECT_TRUE(is_near(trial.position("walker"), traveller.position, 0.5));
}

}  // namespace
}  // namespace apsis::testing
