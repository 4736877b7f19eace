#include "world/universe.h"

namespace apsis::testing {
namespace {

/// Takes the universe's axes to those that its things are written in.
DQuat written_axes(const Universe& universe) {
  return rotation_by(universe.uses_frame ? DVec3(0) : universe.turn);
}

std::string lock(const Universe& universe, std::string_view fields) {
  return fmt::format("lock = {{ axes = {}, {} }}\n", to_text(written_axes(universe)), fields);
}

/// A cube of 1 m and 6 kg, whose moment of inertia is therefore 1 kg m².
Thing cube(const std::string& toml, const DVec3& velocity = {}, const DVec3& spin = {}) {
  return {"cube", box(DVec3(0.5), ", density = 6") + toml, {}, {}, Motion::dynamic, velocity, spin};
}

TEST_P(InEveryUniverse, ABodyStaysInItsPlaneWhenStruckAtASlant) {
  Thing puck = cube("", {0, 0, 5}, {1, 2, 3});
  puck.position = {0, 4, 0};
  puck.body = "plane = " + to_text(written_axes(GetParam()) * DVec3(0, 0, 2));
  Trial trial = start(
      {earth_gravity(), {.id = "slope", .toml = box({50, 1, 50}), .turn = {0.4, 0, 0.7}}, puck});
  trial.run(3, {}, [&] {
    const Pose pose = trial.seen("cube").pose;
    EXPECT_NEAR(pose.position.z, 0, 1e-4);
    EXPECT_TRUE(is_near(pose.rotation * DVec3(0, 0, 1), {0, 0, 1}, 1e-4));
  });
  EXPECT_LT(trial.position("cube").x, -1);
}

TEST(Locks, APlaneMayBeNamed) {
  for (const auto& [name, kept] : {std::pair("xy", DVec3(1, 1, 0)), std::pair("xz", DVec3(1, 0, 1)),
                                   std::pair("yz", DVec3(0, 1, 1))}) {
    Thing puck = cube("", {1, 2, 3}, {1, 2, 3});
    puck.body = fmt::format("plane = '{}'", name);
    Trial trial({}, {puck});
    trial.run(1);
    EXPECT_TRUE(is_near(trial.position("cube"), DVec3(1, 2, 3) * kept, 1e-5)) << name;
    EXPECT_TRUE(is_near(trial.seen("cube").angular_velocity, DVec3(1, 2, 3) * (1.0 - kept), 1e-4));
  }
}

TEST_P(InEveryUniverse, LocksHoldOnlyTheirOwnAxes) {
  Trial trial =
      start({earth_gravity(), cube(lock(GetParam(), "position = ['y', 'z'], rotation = ['x']"),
                                   {1, 2, 3}, {1, 2, 3})});
  trial.run(2);
  EXPECT_TRUE(is_near(trial.position("cube"), {2, 0, 0}, 1e-4));
  EXPECT_TRUE(is_near(trial.seen("cube").angular_velocity, {0, 2, 3}, 1e-3));
}

TEST_P(InEveryUniverse, APlaneAndALockAddUp) {
  Thing slider = cube(lock(GetParam(), "rotation = ['z']"), {1, 2, 3}, {1, 2, 3});
  slider.body = "plane = " + to_text(written_axes(GetParam()) * DVec3(0, 0, 1));
  Trial trial = start({slider});
  trial.run(1);
  EXPECT_TRUE(is_near(trial.position("cube"), {1, 2, 0}, 1e-4));
  EXPECT_TRUE(is_near(trial.seen("cube").angular_velocity, DVec3(0), 1e-6));
}

TEST_P(InEveryUniverse, ALockHoldsInItsFrameThoughTheOnlyGroundMoves) {
  Trial trial = start({{"lift", box(DVec3(1)), {9, 0, 0}, {}, Motion::kinematic, {0, 30, 0}},
                       cube(lock(GetParam(), "position = ['y']"))});
  trial.run(1);
  EXPECT_TRUE(is_near(trial.position("cube"), DVec3(0), 1e-4));
}

TEST_P(InEveryUniverse, ACharacterKeepsToAPlane) {
  Thing player = walker();
  player.body = "plane = " + to_text(written_axes(GetParam()) * DVec3(0, 0, 1));
  Trial trial = start({earth_gravity(), ground(), player});
  trial.run(2, {.move = {2, 2}});
  EXPECT_TRUE(is_near(trial.position("walker"), {3.9, 0, 0}, 0.1));
  EXPECT_NEAR(trial.position("walker").z, 0, 1e-4);
}

TEST_P(InEveryUniverse, APushInTheFramesAxesIgnoresHowTheBodyTurns) {
  const DQuat axes = written_axes(GetParam());
  Trial trial =
      start({cube(fmt::format("push = {{ force = {}, torque = {} }}",
                              to_text(axes * DVec3(12, 0, 0)), to_text(axes * DVec3(0, 1.5, 0))))});
  trial.run(2);
  EXPECT_TRUE(is_near(trial.velocity("cube"), {4, 0, 0}, 1e-3));
  EXPECT_TRUE(is_near(trial.seen("cube").angular_velocity, {0, 3, 0}, 1e-3));
}

TEST_P(InEveryUniverse, APushInItsOwnAxesTurnsWithTheBody) {
  // Over half a turn, an acceleration a that turns at w adds up to 2 a / w, across where it began.
  Trial trial = start({cube("push = { force = [6, 0, 0], axes = 'own' }", {}, {0, 0, pi})});
  trial.run(1);
  EXPECT_TRUE(is_near(trial.velocity("cube"), {0, 2 / pi, 0}, 1e-3));
}

TEST_P(InEveryUniverse, APushOffCentreTurnsTheBody) {
  Trial trial = start({cube("push = { force = [3, 0, 0], point = [0, -0.5, 0], axes = 'own' }")});
  trial.run(2);
  EXPECT_TRUE(is_near(trial.seen("cube").angular_velocity, {0, 0, 3}, 1e-3));
}

TEST_P(InEveryUniverse, ABodySleepsAgainstAPushThatFrictionHolds) {
  for (const double share : {0.4, 0.8}) {
    Thing crate = cube(fmt::format("push = {{ force = [{}, 0, 0], axes = 'own' }}", share * 6 * g));
    crate.position.y = 0.5;
    Trial trial = start({earth_gravity(), ground(), crate});
    trial.run(2);
    EXPECT_EQ(trial.is_asleep("cube"), share < 0.6);
    EXPECT_NEAR(trial.velocity("cube").x, 2 * g * std::max(0.0, share - 0.6), 0.04);
  }
}

TEST(Push, AThrusterPushesItsParentFromWhereItIs) {
  Jobs jobs(1);
  world::World world =
      load("[[entity]]\nid = 'ship'\nbody = {}\n" + box(DVec3(0.5), ", density = 6") +
           "[[entity]]\nid = 'jet'\nparent = 'ship'\nposition = [0, 2, 0]\n"
           "rotation = [0, 1, 0, 0]\npush = { force = [1, 0, 0], axes = 'own' }");
  for (int step = 0; step < 60; ++step) {
    world.step(jobs);
  }
  EXPECT_TRUE(is_near(world.kinematics(world.find("ship")).angular_velocity, {0, 0, 2}, 1e-3));
}

}  // namespace
}  // namespace apsis::testing
