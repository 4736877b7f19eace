#include "physics/lab.h"

namespace apsis::physics {
namespace {

using Joints = Lab;
INSTANTIATE_TEST_SUITE_P(Labs, Joints, every_lab());

TEST_P(Joints, APendulumKeepsItsPeriod) {
  const BodyId bob =
      drop({.pose = {DVec3(2 * std::sin(0.1), -2 * std::cos(0.1), 0)}, .shape = ball(0.1F)});
  join({.a = add_fixed({}, {}), .b = bob});
  const double period = 2 * pi * std::sqrt((4 + 0.4 * 0.01) / (2 * gravity)) * (1 + 0.01 / 16);
  run(10.25 * period);
  // It passes the bottom at 0.45 m/s, so this is a thousandth of the time.
  EXPECT_NEAR(position(bob).x, 0, 0.013);
  EXPECT_NEAR(length(position(bob)), 2, 1e-3);
}

TEST_P(Joints, AWideSwingKeepsItsEnergy) {
  const BodyId bob = drop({.pose = {DVec3(2, 0, 0)}, .shape = ball(0.25F), .mass = 1});
  join({.a = add_fixed({}, {}), .b = bob});
  run(20,
      [&] { ASSERT_NEAR(kinetic_energy(bob) + gravity * position(bob).y, 0, 0.03 * 2 * gravity); });
}

TEST_P(Joints, JoinedBodiesCollideOnlyIfAskedTo) {
  const BodyId first = add({.shape = ball(1)});
  const BodyId second = add({.pose = {DVec3(1, 0, 0)}, .shape = ball(1)});
  const JointId joint = join({.a = first, .b = second, .anchor = DVec3(0.5, 3, 0)});
  run(1);
  EXPECT_NEAR(distance(position(first), position(second)), 1, 1e-4);
  world.remove_joint(joint);
  join({.a = first, .b = second, .anchor = DVec3(0.5, 3, 0), .collide = true});
  run(2);
  EXPECT_GT(distance(position(first), position(second)), 1.99);
}

TEST_P(Joints, RemovingABodyRemovesItsJoints) {
  const BodyId hook = add_fixed({}, {});
  const BodyId bob = drop({.pose = {DVec3(0, -1, 0)}, .shape = ball(0.1F)});
  const JointId joint = join({.a = hook, .b = bob});
  run(1);
  ASSERT_TRUE(world.is_asleep(bob));
  world.remove_body(hook);
  run(1);
  EXPECT_FALSE(world.contains(joint));
  EXPECT_NEAR(velocity(bob).y, -gravity, 1e-3);
}

TEST_P(Joints, ABadJointLeavesTheWorldAsItWas) {
  const BodyId body = add({.shape = ball(1)});
  const BodyId gone = add({.shape = ball(1)});
  world.remove_body(gone);
  const uint64_t before = hash_of(world);
  EXPECT_FALSE(world.add_joint({.a = body, .b = body}));
  EXPECT_FALSE(world.add_joint({.a = body, .b = gone}));
  EXPECT_EQ(hash_of(world), before);
}

}  // namespace
}  // namespace apsis::physics
