#include "physics/lab.h"

namespace apsis::physics {
namespace {

class Welds : public Lab {
 protected:
  JointId weld(BodyId a, BodyId b, const DVec3& anchor, const Strength& strength = {}) {
    return join({.kind = JointKind::fixed, .a = a, .b = b, .anchor = anchor, .strength = strength});
  }

  BodyId drop_cube(const DVec3& place, float mass) {
    return drop({.pose = {place}, .shape = box(0.5F, 0.5F, 0.5F), .mass = mass});
  }

  /// Four 10 kg cubes in a row along x, welded to `wall` at x = 0. Gives that weld and the last.
  std::pair<JointId, BodyId> add_beam(BodyId wall, const Strength& strength = {}) {
    BodyId last = drop_cube(DVec3(0.5, 0, 0), 10);
    const JointId root = weld(wall, last, DVec3(0), strength);
    for (int place = 1; place < 4; ++place) {
      const BodyId next = drop_cube(DVec3(place + 0.5, 0, 0), 10);
      weld(last, next, DVec3(place, 0, 0));
      last = next;
    }
    return {root, last};
  }

  DVec3 force(JointId joint) const { return inner(world.joint_load(joint).force); }
  DVec3 torque(JointId joint) const { return inner(world.joint_load(joint).torque); }
};
INSTANTIATE_TEST_SUITE_P(Labs, Welds, every_lab());

TEST_P(Welds, ACantileverDoesNotSagAndReportsItsLoad) {
  const auto [root, tip] = add_beam(add_fixed({}, {}));
  drop_cube(DVec3(3.5, 1, 0), 10'000);
  run(2);
  EXPECT_LT(distance(position(tip), DVec3(3.5, 0, 0)), 1e-6);
  EXPECT_LT(distance(force(root), DVec3(0, 10'040 * gravity, 0)), 100);
  EXPECT_LT(distance(torque(root), DVec3(0, 0, (40 * 2 + 10'000 * 3.5) * gravity)), 1000);
}

TEST_P(Welds, ABeamHeldAtBothEndsSharesItsWeight) {
  const BodyId walls = add_fixed({}, {});
  const auto [left, last] = add_beam(walls);
  const JointId right = weld(last, walls, DVec3(4, 0, 0));
  run(0.1);
  EXPECT_NEAR(force(left).y, 20 * gravity, 0.1);
  EXPECT_NEAR(force(right).y, -20 * gravity, 0.1);
}

TEST_P(Welds, AnOverloadedWeldBreaksAndTheRestStayTogether) {
  const auto [root, tip] = add_beam(add_fixed({}, {}), {.torque = 900});
  run(1);
  ASSERT_TRUE(world.contains(root));
  world.apply_force(tip, outer(Vec3(0, -50, 0)));
  run(step_seconds);
  ASSERT_FALSE(world.contains(root));
  run(1);
  EXPECT_LT(distance(velocity(tip), DVec3(0, -gravity, 0)), 1e-3);
  EXPECT_NEAR(position(tip).x, 3.5, 1e-4);
}

TEST_P(Welds, DockingKeepsMomentumAndUndockingAddsNothing) {
  const BodyId light = add(
      {.pose = {DVec3(-2, 1, 0)}, .velocity = Vec3(0.3F, 0, 0), .shape = ball(1), .mass = 10'000});
  const BodyId heavy = add({.shape = ball(1), .mass = 30'000});
  const auto momenta = [&] {
    std::pair sums(DVec3(0), DVec3(0));
    for (const BodyId body : {light, heavy}) {
      sums.first += velocity(body) * double{world.mass(body)};
      sums.second += cross(position(body), velocity(body)) * double{world.mass(body)} +
                     inner(world.angular_momentum(body));
    }
    return sums;
  };
  const JointId port = weld(light, heavy, DVec3(-1, 0.5, 0));
  run(10);
  EXPECT_NEAR(distance(position(light), position(heavy)), std::sqrt(5), 1e-6);
  world.remove_joint(port);
  run(1);
  EXPECT_LT(distance(momenta().first, DVec3(3000, 0, 0)), 0.01);
  EXPECT_LT(distance(momenta().second, DVec3(0, 0, -3000)), 0.1);
}

TEST_P(Welds, AWeldedTableLandsSleepsAndWakesAsOne) {
  add_floor();
  const BodyId top = drop({.pose = {DVec3(0, 2.1, 0)}, .shape = box(1, 0.1F, 1)});
  BodyId leg;
  for (const DVec3& foot : {DVec3(1, 0, 1), DVec3(1, 0, -1), DVec3(-1, 0, 1), DVec3(-1, 0, -1)}) {
    leg = drop({.pose = {foot + DVec3(0, 1.5, 0)}, .shape = box(0.1F, 0.5F, 0.1F)});
    weld(top, leg, foot + DVec3(0, 2, 0));
  }
  run(2);
  EXPECT_NEAR(position(top).y, 1.1, 0.001);
  EXPECT_TRUE(world.is_asleep(top) && world.is_asleep(leg));
  world.set_velocity(leg, outer(Vec3(0, 5, 0)), Vec3(0));
  run(0.5);
  EXPECT_NEAR(position(top).y, 1.1 + 1.25, 0.02);
  int awake = 0;
  world.for_each_awake([&](BodyId) { ++awake; });
  EXPECT_EQ(awake, 5);
}

TEST_P(Welds, AKinematicAnchorCarriesItsLoadRound) {
  const BodyId hub = add({.motion = Motion::kinematic});
  const auto [root, tip] = add_beam(hub);
  run(1);
  world.set_velocity(hub, Vec3(0), outer(Vec3(0, pi / 2, 0)));
  run(1);
  EXPECT_LT(distance(position(tip), DVec3(0, 0, -3.5)), 1e-4);
  EXPECT_NEAR(force(root).z, 40 * 2 * pi * pi / 4, 0.5);
}

TEST_P(Welds, ASnapshotKeepsThem) {
  add_fixed(box(9, 1, 9), {DVec3(0, -4, 0)});
  add_beam(drop({.angular_velocity = Vec3(1, 2, 3), .shape = ball(0.3F)}), {.force = 3000});
  run(0.3);
  const World snapshot = world;
  run(2);
  const uint64_t expected = hash_of(world);
  world = snapshot;
  run(2);
  EXPECT_EQ(hash_of(world), expected);
}

using Remaking = Lab;
INSTANTIATE_TEST_SUITE_P(Labs, Remaking, every_lab());

TEST_P(Remaking, ANewShapeKeepsTheDensityAndTheJoints) {
  add_floor();
  const BodyId body = drop({.pose = {DVec3(0, 0.5, 0)}, .shape = box(0.5F, 0.5F, 0.5F)});
  run(1);
  ASSERT_TRUE(world.set_shape(body, box(0.5F, 0.25F, 0.5F)));
  run(1);
  EXPECT_NEAR(position(body).y, 0.25, 0.002);
  EXPECT_NEAR(world.mass(body), 500, 1e-3);

  const BodyId bob = drop({.pose = {DVec3(5, 3, 0)}, .shape = ball(0.2F)});
  join({.a = add_fixed({}, {}), .b = bob, .anchor = DVec3(5, 5, 0)});
  ASSERT_TRUE(world.set_shape(bob, ball(0.2F).placed({Vec3(0, -1, 0)})));
  run(1);
  EXPECT_LT(distance(position(bob), DVec3(5, 3, 0)), 0.002);
}

TEST_P(Remaking, ANewMassChangesWhatAnImpulseDoes) {
  const BodyId body = add({.velocity = Vec3(1, 0, 0), .shape = ball(1), .mass = 1});
  EXPECT_FALSE(world.set_mass(body, -4));
  ASSERT_TRUE(world.set_mass(body, 4));
  world.apply_impulse(body, outer(Vec3(4, 0, 0)));
  world.apply_angular_impulse(body, outer(Vec3(1.6F, 0, 0)));
  EXPECT_NEAR(velocity(body).x, 2, 1e-5);
  EXPECT_NEAR(spin(body).x, 1, 1e-5);
}

}  // namespace
}  // namespace apsis::physics
