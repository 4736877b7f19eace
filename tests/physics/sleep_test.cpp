#include "physics/lab.h"

namespace apsis::physics {
namespace {

class Sleep : public Lab {
 protected:
  BodyId add_cube(double height) {
    return drop({.pose = {DVec3(0, height, 0)}, .shape = box(0.5F, 0.5F, 0.5F)});
  }
};
INSTANTIATE_TEST_SUITE_P(Labs, Sleep, every_lab());

TEST_P(Sleep, ATowerSleepsWithinASecondAndWakesWhenStruck) {
  add_floor();
  BodyId top;
  for (int level = 0; level < 10; ++level) {
    top = add_cube(level + 0.5);
  }
  run(1);
  EXPECT_TRUE(world.is_asleep(top));
  add({.pose = {DVec3(-2, 0.5, 0)}, .velocity = Vec3(10, 0, 0), .shape = ball(0.3F)});
  run(0.2);
  EXPECT_FALSE(world.is_asleep(top));
}

TEST_P(Sleep, WhatIsSlowlyGoingSomewhereGoesOn) {
  add_floor({.friction = 0});
  const BodyId sliding = add_cube(0.5);
  world.set_velocity(sliding, outer(Vec3(0.001F, 0, 0)), Vec3(0));
  const BodyId drifting =
      add({.pose = {DVec3(0, 5, 0)}, .velocity = Vec3(1e-5F, 0, 0), .shape = ball(1)});
  run(10);
  EXPECT_FALSE(world.is_asleep(sliding));
  EXPECT_NEAR(position(sliding).x, 0.01, 0.001);
  EXPECT_NEAR(position(drifting).x, 1e-4, 1e-7);
}

TEST_P(Sleep, APendulumIsNotStoppedWhereItTurns) {
  for (const double length : {1.0, 3.0, 20.0}) {
    for (const double swing : {0.015, 0.04, 0.1, 0.3}) {
      const BodyId bob = drop({.pose = {DVec3(swing, -length, 0)}, .shape = ball(0.2F)});
      join({.a = add_fixed({}, {}), .b = bob});
      run(20);
      EXPECT_FALSE(world.is_asleep(bob)) << length << " " << swing;
      world.remove_body(bob);
    }
  }
}

TEST_P(Sleep, ASleeperFallsWhenItsSupportGoes) {
  const BodyId floor = add_floor();
  const BodyId lower = add_cube(0.5);
  const BodyId upper = add_cube(1.5);
  run(1);
  ASSERT_TRUE(world.is_asleep(upper));
  world.remove_body(lower);
  run(2);
  EXPECT_NEAR(position(upper).y, 0.5, 0.002);
  ASSERT_TRUE(world.is_asleep(upper));
  world.set_pose(floor, frame.to_outer(Pose{DVec3(0, -3, 0)}));
  run(2);
  EXPECT_NEAR(position(upper).y, -1.5, 0.002);
}

TEST_P(Sleep, APlatformThatStartsToMoveTakesItsLoad) {
  const BodyId lift =
      add({.motion = Motion::kinematic, .pose = {DVec3(0, -0.5, 0)}, .shape = box(2, 0.5F, 2)});
  const BodyId load = add_cube(0.5);
  run(1);
  ASSERT_TRUE(world.is_asleep(load));
  world.set_velocity(lift, outer(Vec3(0, 0.001F, 0)), Vec3(0));
  run(10);
  EXPECT_NEAR(position(load).y, 0.51, 0.001);
}

}  // namespace
}  // namespace apsis::physics
