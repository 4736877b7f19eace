#include "world/pose_history.h"
#include "world/universe.h"

namespace apsis::testing {
namespace {

using world::World;

void run(World& world, int steps) {
  Jobs jobs(1);
  for (int step = 0; step < steps; ++step) {
    world.step(jobs);
  }
}

space::Kinematics seen(const World& world, std::string_view id, std::string_view viewer = "") {
  return world.kinematics(world.find(id), world.find(viewer));
}

/// A ring that turns once in 4 s about z as it drifts along x.
constexpr std::string_view ring = R"(
  [[entity]]
  id = "ring"
  position = [100, 0, 0]
  body.motion = "kinematic"
  body.velocity = [1, 0, 0]
  body.angular_velocity = [0, 0, 1.5707963267948966]
)";

TEST(Frames, AChildIsPlacedAndCarriedByItsParents) {
  World world = load(std::string(ring) + R"(
    [[entity]]
    id = "hand"
    parent = "arm"
    position = [1, 0, 0]
    [[entity]]
    id = "arm"
    parent = "ring"
    position = [10, 0, 0]
    rotation = [0, 0, 1, 1])");
  EXPECT_TRUE(is_near(seen(world, "hand").pose.position, {110, 1, 0}, 1e-12));
  run(world, 60);
  EXPECT_TRUE(is_near(seen(world, "hand").pose.position, {100, 10, 0}, 1e-12));
  EXPECT_TRUE(is_near(seen(world, "hand").velocity, {1 - 5 * pi, -pi / 2, 0}, 1e-12));
  EXPECT_TRUE(is_near(seen(world, "hand", "ring").velocity, {0, 0, 0}, 1e-12));
}

TEST(Frames, AChildFollowsADynamicParent) {
  World world = load(R"(
    settings.gravity = [0, -10, 0]
    [[entity]]
    id = "lamp"
    parent = "stone"
    position = [0, 0, 2]
    [[entity]]
    id = "stone"
    body = {})");
  run(world, 60);
  EXPECT_TRUE(is_near(seen(world, "lamp").pose.position, {0, -5, 2}, 0.03));
  EXPECT_TRUE(is_near(seen(world, "lamp").velocity, {0, -10, 0}, 1e-3));
}

TEST(Frames, ABodyLetGoInATurningFrameFliesOffStraight) {
  World world = load(std::string(ring) + R"(
    [[entity]]
    id = "stone"
    frame = "ring"
    position = [10, 0, 0]
    body = {})");
  EXPECT_TRUE(is_near(seen(world, "stone", "ring").velocity, {0, 0, 0}, 1e-5));
  run(world, 60);
  EXPECT_TRUE(is_near(seen(world, "stone").pose.position, {111, 5 * pi, 0}, 1e-4));
  EXPECT_TRUE(is_near(seen(world, "stone", "ring").pose.position, {5 * pi, -10, 0}, 1e-4));
}

TEST(Frames, ACrateRestsOnTheFloorOfATurningRing) {
  World world = load(std::string(ring) + R"(
    [[entity]]
    id = "floor"
    frame = "ring"
    position = [5, 0, 0]
    collider.shape = { kind = "box", half_extents = [0.5, 3, 3] }
    [[entity]]
    id = "crate"
    frame = "ring"
    position = [4, 0, 0]
    collider.shape = { kind = "box", half_extents = [0.5, 0.5, 0.5] }
    body = {})");
  run(world, 600);
  EXPECT_TRUE(is_near(seen(world, "crate", "ring").pose.position, {4, 0, 0}, 0.02));
}

TEST(Frames, AFarFastSceneNeedsNoFrameToBeNearAndSlowInTheSite) {
  World world = load(R"(
    settings.gravity = [0, -10, 0]
    [[entity]]
    id = "deck"
    position = [1.5e11, -1, 0]
    collider.shape = { kind = "box", half_extents = [9, 1, 9] }
    body = { motion = "kinematic", velocity = [30000, 0, 0] }
    [[entity]]
    id = "crate"
    position = [1.5e11, 0.5, 0]
    collider.shape = { kind = "box", half_extents = [0.5, 0.5, 0.5] }
    body.velocity = [30000, 0, 0])");
  run(world, 120);
  EXPECT_TRUE(world.is_asleep(world.find("crate")));
  EXPECT_LT(length(world.in_site(world.find("crate")).pose.position), 1);
  EXPECT_TRUE(is_near(seen(world, "crate", "deck").pose.position, {0, 1.5, 0}, 1e-3));
  EXPECT_TRUE(is_near(seen(world, "crate").pose.position, {1.5e11 + 60000, 0.5, 0}, 1e-3));
  EXPECT_TRUE(is_near(seen(world, "crate").velocity, {30000, 0, 0}, 1e-9));
}

TEST_P(InEveryUniverse, TheRootSeesTheUniversesOwnMotionAdded) {
  Trial trial = start(
      {{.id = "stone", .position = {1, 2, 3}, .motion = Motion::dynamic, .velocity = {4, 0, 0}}});
  trial.run(2);
  const Universe& universe = GetParam();
  const DQuat axes = rotation_by(universe.turn);
  const space::Kinematics stone = trial.seen("stone", "");
  EXPECT_TRUE(is_near(stone.pose.position,
                      universe.position + universe.velocity * 2.0 + axes * DVec3(9, 2, 3), 1e-4));
  EXPECT_TRUE(is_near(stone.velocity, universe.velocity + axes * DVec3(4, 0, 0), 1e-6));
}

TEST(Frames, PositionIsOfTheOriginAndVelocityOfTheCentreOfMass) {
  World world = load(R"(
    [[entity]]
    id = "wedge"
    collider.shape.kind = "hull"
    collider.shape.points = [[2, 0, 1], [2, 0, -1], [1, 0, 0], [3, 0, 0], [2, 1, 0], [2, -1, 0]]
    body.angular_velocity = [0, 0, 3.141592653589793])");
  run(world, 60);
  EXPECT_TRUE(is_near(seen(world, "wedge").pose.position, {4, 0, 0}, 1e-3));
  EXPECT_TRUE(is_near(seen(world, "wedge").velocity, {0, 0, 0}, 0));
}

TEST(PoseHistory, HoldsTheLastTwoPosesOfEveryEntity) {
  Trial trial({}, {earth_gravity(),
                   ground(),
                   {"crate", box(DVec3(0.5)), {0, 1, 0}, DVec3(0), Motion::dynamic},
                   {.id = "fan", .motion = Motion::kinematic, .spin = {0, 6, 0}}});
  const World& world = trial.world;
  world::PoseHistory history(world);
  for (int step = 0; step < 120; ++step) {
    const World before = world;
    trial.step();
    history.record(world);
    for (const Entity entity : world.entities()) {
      ASSERT_EQ(history.previous(entity), before.in_site(entity).pose);
      ASSERT_EQ(history.current(entity), world.in_site(entity).pose);
    }
  }
  EXPECT_EQ(history.moved().size(), 1);
  const DQuat halfway = history.between(world.find("fan"), 0.5).rotation;
  EXPECT_LT(length(turn_of(conjugate(halfway) * rotation_by({0, 11.95, 0}))), 1e-9);
}

}  // namespace
}  // namespace apsis::testing
