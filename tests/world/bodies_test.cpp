#include "space/events.h"
#include "world/universe.h"

namespace apsis::testing {
namespace {

Thing crate(const std::string& id, const DVec3& position, std::string_view fields = "") {
  return {
      .id = id, .toml = box(DVec3(0.5), fields), .position = position, .motion = Motion::dynamic};
}

std::vector<Thing> crate_on_slope(double angle) {
  const DVec3 turn(0, 0, angle);
  Thing load = crate("crate", rotation_by(turn) * DVec3(0, 1.5, 0));
  load.turn = turn;
  return {earth_gravity(), {.id = "slope", .toml = box({50, 1, 50}), .turn = turn}, load};
}

TEST_P(InEveryUniverse, BoxHoldsOnAGentleSlope) {
  Trial trial = start(crate_on_slope(degrees(15)), "sleep = false");
  const DVec3 first = trial.position("crate");
  trial.run(10);
  EXPECT_TRUE(is_near(trial.position("crate"), first, 1e-3));
}

TEST_P(InEveryUniverse, BoxSlidesDownASteepSlope) {
  const double angle = degrees(40);
  Trial trial = start(crate_on_slope(angle));
  trial.run(2);
  const double speed = 2 * g * (sine(angle) - 0.6 * cosine(angle));
  const DVec3 downhill(-cosine(angle), -sine(angle), 0);
  EXPECT_TRUE(is_near(trial.velocity("crate"), downhill * speed, 0.01 * speed));
}

TEST_P(InEveryUniverse, TowerFallsAsleepWithinASecondAndMakesNoImpacts) {
  std::vector<Thing> things{earth_gravity(), ground()};
  for (int level = 0; level < 10; ++level) {
    things.push_back(crate(std::to_string(level), {0, level + 0.5, 0}));
  }
  Trial trial = start(things);
  trial.run(0.05);
  trial.run(0.95, {}, [&] {
    EXPECT_EQ(trial.world.store().events<space::Impact>().size(), 0) << trial.world.steps();
  });
  for (int level = 0; level < 10; ++level) {
    EXPECT_TRUE(trial.is_asleep(std::to_string(level))) << level;
  }
  EXPECT_TRUE(is_near(trial.position("9"), {0, 9.5, 0}, 0.05));
}

TEST_P(InEveryUniverse, AnImpactNamesBothEntitiesAndCarriesTheMomentumStopped) {
  Trial trial = start({ground(),
                       {.id = "ball",
                        .toml = ball(0.5),
                        .position = {0, 1.52, 0},
                        .motion = Motion::dynamic,
                        .velocity = {0, -3, 0},
                        .body = "mass = 2"}});
  std::vector<space::Impact> impacts;
  trial.run(1, {}, [&] {
    std::ranges::copy(trial.world.store().events<space::Impact>(), std::back_inserter(impacts));
  });
  ASSERT_EQ(impacts.size(), 1);
  EXPECT_EQ(impacts[0].a, trial.world.find("ground"));
  EXPECT_EQ(impacts[0].b, trial.world.find("ball"));
  EXPECT_NEAR(impacts[0].speed, 3, 0.03);
  EXPECT_NEAR(impacts[0].impulse, 6, 0.06);
}

TEST_P(InEveryUniverse, ElasticBallsShareMomentumByTheirMasses) {
  // The second is three times as dense, so each leaves at half the speed of approach.
  Trial trial = start({{.id = "light",
                        .toml = ball(0.5, ", restitution = 1"),
                        .motion = Motion::dynamic,
                        .velocity = {4, 0, 0}},
                       {.id = "heavy",
                        .toml = ball(0.5, ", density = 3000"),
                        .position = {2.1, 0, 0},
                        .motion = Motion::dynamic}});
  trial.run(1);
  EXPECT_TRUE(is_near(trial.velocity("light"), {-2, 0, 0}, 0.02));
  EXPECT_TRUE(is_near(trial.velocity("heavy"), {2, 0, 0}, 0.02));
}

TEST_P(InEveryUniverse, LayersChooseWhatCollides) {
  Trial trial = start({earth_gravity(),
                       {"net", box({9, 1, 9}, ", layer = 'net', collides_with = ['fish']")},
                       crate("fish", {0, 1.5, 0}, ", layer = 'fish'"),
                       crate("water", {2, 1.5, 0}),
                       crate("eel", {4, 1.5, 0}, ", layer = 'fish', collides_with = ['default']")});
  trial.run(2);
  EXPECT_NEAR(trial.position("fish").y, 1.5, 0.01);
  EXPECT_LT(trial.position("water").y, -15);
  EXPECT_LT(trial.position("eel").y, -15);
}

TEST_P(InEveryUniverse, DampingBringsABodyToRestInItsFrame) {
  // The deck makes the physics world move against that frame.
  Trial trial = start({{.id = "deck",
                        .toml = box(DVec3(1)),
                        .position = {0, -9, 0},
                        .motion = Motion::kinematic,
                        .velocity = {30, 0, 0}},
                       {.id = "puck",
                        .motion = Motion::dynamic,
                        .velocity = {10, 0, 0},
                        .spin = {0, 4, 0},
                        .body = "linear_damping = 0.5\nangular_damping = 1"}});
  trial.run(2);
  EXPECT_TRUE(is_near(trial.velocity("puck"), {10 * std::exp(-1), 0, 0}, 1e-3));
  EXPECT_TRUE(is_near(trial.seen("puck").angular_velocity, {0, 4 * std::exp(-2), 0}, 0.01));
}

TEST_P(InEveryUniverse, PendulumOnABallJointKeepsItsLengthAndPeriod) {
  const DVec3 rest(0, -2, 0);
  const DVec3 first = rotation_by({0, 0, 0.1}) * rest;
  Trial trial =
      start({earth_gravity(),
             {"pin", "joint = { a = 'hook', b = 'bob', anchor = [0, -1, 0] }", {0, 1, 0}},
             {.id = "hook"},
             {.id = "bob", .toml = ball(0.1), .position = first, .motion = Motion::dynamic}});
  double crossing = 0;
  double last_x = first.x;
  trial.run(1, {}, [&] {
    const DVec3 bob = trial.position("bob");
    EXPECT_NEAR(length(bob), 2, 1e-3);
    crossing =
        last_x > 0 && bob.x <= 0 ? trial.world.time() - bob.x / (bob.x - last_x) / 60 : crossing;
    last_x = bob.x;
  });
  EXPECT_NEAR(4 * crossing, 2 * pi * std::sqrt(2 / g), 0.03);
}

TEST_P(InEveryUniverse, AFastSmallBallNeverPassesThroughAThinPlate) {
  for (const Motion motion : {Motion::fixed, Motion::dynamic}) {
    // The ball covers 16.7 m in a step, so these meet the plate at different parts of one.
    for (const double gap : {0.5, 8.0, 16.6, 25.3}) {
      Trial trial = start({{.id = "plate", .toml = box({0.005, 1, 1}), .motion = motion},
                           {.id = "ball",
                            .toml = ball(0.01),
                            .position = {-gap, 0.3, 0.2},
                            .motion = Motion::dynamic,
                            .velocity = {1000, 0, 0}}});
      trial.run(0.25, {},
                [&] { EXPECT_LT(trial.seen("ball", "plate").pose.position.x, 0) << gap; });
      // All of the ball's momentum is then in the two.
      const double share = motion == Motion::fixed ? 0 : 4.19e-3 / 40;
      EXPECT_NEAR(trial.velocity("plate").x, 1000 * share, 0.02) << gap;
    }
  }
}

TEST_P(InEveryUniverse, ABoxTumblingAboutItsMiddleAxisFlipsAndKeepsItsMomentum) {
  Trial trial = start({{.id = "box",
                        .toml = box({0.1, 0.3, 0.5}),
                        .motion = Motion::dynamic,
                        .spin = {0.01, 3, 0.01}}});
  // For each 3 kg.
  const DVec3 inertia(0.3 * 0.3 + 0.5 * 0.5, 0.1 * 0.1 + 0.5 * 0.5, 0.1 * 0.1 + 0.3 * 0.3);
  const DVec3 first = inertia * DVec3(0.01, 3, 0.01);
  const double first_energy = dot(first, first / inertia);
  double lowest_axis = 1;
  double worst_drift = 0;
  double most_energy = 0;
  for (int second = 0; second < 600; ++second) {
    trial.run(1);
    const space::Kinematics seen = trial.seen("box");
    const DQuat rotation = seen.pose.rotation;
    const DVec3 momentum = rotation * (inertia * (conjugate(rotation) * seen.angular_velocity));
    lowest_axis = std::min(lowest_axis, (rotation * DVec3(0, 1, 0)).y);
    worst_drift = std::max(worst_drift, distance(momentum, first));
    most_energy = std::max(most_energy, dot(momentum, seen.angular_velocity));
  }
  EXPECT_LT(lowest_axis, -0.99);
  EXPECT_LT(worst_drift, 1e-3 * length(first));
  EXPECT_LT(most_energy, first_energy * (1 + 1e-4));
}

TEST_P(InEveryUniverse, RollingResistanceSlowsABall) {
  Trial trial = start({earth_gravity(),
                       ground(),
                       {.id = "ball",
                        .toml = ball(0.5, ", rolling_resistance = 0.1"),
                        .position = {0, 0.5, 0},
                        .motion = Motion::dynamic,
                        .velocity = {3, 0, 0},
                        .spin = {0, 0, -6}}});
  trial.run(2);
  // A solid ball that rolls has 7/5 of its mass as inertia.
  EXPECT_NEAR(trial.velocity("ball").x, 3 - 2 * 0.1 * g * 5 / 7, 0.03);
}

TEST_P(InEveryUniverse, CrateRidesATurntable) {
  Thing rider = crate("crate", {3, 0.5, 0});
  rider.velocity = {0, 0, -1.5};
  rider.spin = {0, 0.5, 0};
  Thing table = ground();
  table.motion = Motion::kinematic;
  table.spin = rider.spin;
  Trial trial = start({earth_gravity(), table, rider});
  trial.run(10);
  EXPECT_TRUE(is_near(trial.seen("crate", "ground").pose.position, {3, 1.5, 0}, 0.01));
  EXPECT_TRUE(is_near(trial.position("crate"), {3 * cosine(5), 0.5, -3 * sine(5)}, 0.01));
}

}  // namespace
}  // namespace apsis::testing
