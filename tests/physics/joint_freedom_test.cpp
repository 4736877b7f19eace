#include "base/random.h"
#include "physics/lab.h"
#include "physics/same_everywhere.h"

namespace apsis::physics {
namespace {

class Freedoms : public Lab {
 protected:
  /// A weightless ball whose moment of inertia is 4 kg m², on an axle along z.
  JointId flywheel(const Freedom& angle, float speed = 0) {
    body = add({.angular_velocity = Vec3(0, 0, speed), .shape = ball(1), .mass = 10});
    return hold(JointKind::hinge, DVec3(0, 0, 1), {angle});
  }

  /// Joins `body` to a post at the origin.
  JointId hold(JointKind kind, const DVec3& axis, const std::array<Freedom, 6>& freedoms) {
    return join(
        {.kind = kind, .a = add_fixed({}, {}), .b = body, .axis = axis, .freedoms = freedoms});
  }

  /// Hangs 2 kg from the origin by its centre.
  JointId tether(const DVec3& start, const Freedom& distance) {
    body = drop({.pose = {start}, .shape = ball(0.1F), .mass = 2});
    return join({.kind = JointKind::distance,
                 .a = add_fixed({}, {}),
                 .b = body,
                 .anchor_b = start,
                 .freedoms = {distance}});
  }

  BodyId body;
};
INSTANTIATE_TEST_SUITE_P(Labs, Freedoms, every_lab());

TEST_P(Freedoms, AHingeCountsWholeTurns) {
  const JointId hinge = flywheel({}, -30);
  run(10);
  EXPECT_NEAR(world.joint_position(hinge), -300, 0.01);
}

TEST_P(Freedoms, AHingeSwingsWithItsPeriodAndEnergy) {
  body = drop({.pose = {DVec3(1, 0, 0)}, .shape = box(1, 0.1F, 0.1F), .mass = 3});
  const JointId hinge = hold(JointKind::hinge, DVec3(0, 0, 1), {});
  // A quarter turn of swing makes the period 1.18034 times that of a small one.
  const double period = 2 * pi * std::sqrt((1 + 1.01 / 3) / gravity) * 1.18034;
  run(2.5 * period, [&] { ASSERT_NEAR(position(body).z, 0, 1e-4); });
  EXPECT_NEAR(world.joint_position(hinge), -pi, 0.02);
}

TEST_P(Freedoms, AMotorSpeedsUpAtItsStrengthAndThenKeepsItsSpeed) {
  const JointId hinge = flywheel({.motor = {.speed = 5, .strength = 8}});
  run(1);
  EXPECT_NEAR(spin(body).z, 2, 1e-3);
  EXPECT_NEAR(inner(world.joint_load(hinge).torque).z, 8, 1e-2);
  run(2);
  EXPECT_NEAR(spin(body).z, 5, 1e-3);
}

TEST_P(Freedoms, FrictionStopsAWheelAndOpposesAMotor) {
  const JointId hinge = flywheel({.friction = 4}, 3);
  run(4);
  EXPECT_NEAR(world.joint_position(hinge), 3 * 3 / 2.0, 0.01);
  EXPECT_TRUE(world.is_asleep(body));
  ASSERT_TRUE(world.set_freedom(hinge, 0, {.friction = 4, .motor = {-9, 12}}));
  run(1);
  EXPECT_NEAR(spin(body).z, -2, 1e-3);
}

TEST_P(Freedoms, LimitsMayBeManyTurnsApart) {
  const JointId hinge = flywheel({.least = -1, .most = 20, .motor = {40, 1000}});
  run(2, [&] { ASSERT_LT(world.joint_position(hinge), 20.002); });
  EXPECT_NEAR(world.joint_position(hinge), 20, 0.002);
  Freedom back = world.freedom(hinge);
  back.motor.speed = -40;
  ASSERT_TRUE(world.set_freedom(hinge, 0, back));
  run(2);
  EXPECT_NEAR(world.joint_position(hinge), -1, 0.002);
}

TEST_P(Freedoms, AServoLiftsAnArmOnlyIfItIsStrongEnough) {
  body = drop({.pose = {DVec3(2, 0, 0)}, .shape = ball(0.1F), .mass = 5});
  const JointId hinge = hold(JointKind::hinge, DVec3(0, 0, 1), {Freedom{.motor = {1, 300, 0.5F}}});
  run(2, [&] { ASSERT_LT(spin(body).z, 1.001); });
  EXPECT_NEAR(world.joint_position(hinge), 0.5, 1e-3);
  EXPECT_NEAR(inner(world.joint_load(hinge).torque).z, 100 * std::cos(0.5), 0.2);
  ASSERT_TRUE(world.set_freedom(hinge, 0, {.motor = {1, 80, 0.5F}}));
  run(1);
  EXPECT_LT(world.joint_position(hinge), 0.4);
}

TEST_P(Freedoms, AFastWheelRunsTrueOnATurningAxle) {
  for (const float speed : {50.0F, 200.0F, 350.0F, 500.0F}) {
    const BodyId car = add({.motion = Motion::kinematic, .angular_velocity = Vec3(0, 0.5F, 0)});
    body = drop({.pose = {DVec3(0, 0, 1)},
                 .velocity = Vec3(0.5F, 0, 0),
                 .angular_velocity = Vec3(0, 0.5F, speed),
                 .shape = box(0.3F, 0.3F, 0.1F),
                 .mass = 20});
    join({.kind = JointKind::hinge,
          .a = car,
          .b = body,
          .anchor = DVec3(0, 0, 0.8),
          .axis = DVec3(0, 0, 1)});
    double wobble = 0;
    run(5, [&] {
      const Pose wheel = pose(car).to_local(pose(body));
      wobble = std::max(wobble, distance(wheel.rotation * DVec3(0, 0, 1), DVec3(0, 0, 1)));
    });
    EXPECT_LT(wobble, 0.02) << speed;
    EXPECT_NEAR(length(spin(body)), speed, 0.02 * speed);
    world.remove_body(body);
  }
}

TEST_P(Freedoms, ASliderRunsDownItsAxisToItsLimit) {
  body = drop({.pose = {DVec3(0, 0, 0.5)}, .shape = ball(0.3F), .mass = 2});
  const JointId slider =
      hold(JointKind::slider, DVec3(4, -3, 0), {Freedom{.most = 3, .friction = 4}});
  run(1);
  EXPECT_LT(distance(velocity(body), DVec3(0.8, -0.6, 0) * (0.6 * gravity - 2)), 0.01);
  run(2);
  EXPECT_NEAR(world.joint_position(slider), 3, 1e-3);
  EXPECT_LT(distance(position(body), DVec3(2.4, -1.8, 0.5)), 2e-3);
}

TEST_P(Freedoms, ABeadOnATurningRodFliesOutwards) {
  const BodyId rod = add({.motion = Motion::kinematic, .angular_velocity = Vec3(0, 0, 2)});
  body = add({.pose = {DVec3(1, 0, 0)},
              .velocity = Vec3(0, 2, 0),
              .angular_velocity = Vec3(0, 0, 2),
              .shape = ball(0.1F)});
  const JointId slider =
      join({.kind = JointKind::slider, .a = rod, .b = body, .anchor_b = DVec3(1, 0, 0)});
  run(1);
  EXPECT_NEAR(world.joint_position(slider), std::cosh(2.0), 0.03);
}

TEST_P(Freedoms, ARodKeepsItsLengthAndItsSwing) {
  const JointId rod = tether(DVec3(2, 0, 0), Freedom::locked_at(2));
  run(10, [&] {
    ASSERT_NEAR(world.joint_position(rod), 2, 1e-3);
    ASSERT_NEAR(kinetic_energy(body) + 2 * gravity * position(body).y, 0, 0.02 * 4 * gravity);
  });
}

TEST_P(Freedoms, ARopeIsSlackUntilItIsTaut) {
  const JointId rope = tether(DVec3(0, 1, 0), {.most = 3});
  run(0.8);
  EXPECT_NEAR(velocity(body).y, -0.8 * gravity, 1e-3);
  run(2, [&] { ASSERT_LT(world.joint_position(rope), 3.002); });
  EXPECT_NEAR(position(body).y, -3, 1e-3);
  EXPECT_NEAR(length(world.joint_load(rope).force), 2 * gravity, 0.05);
}

TEST_P(Freedoms, ASpringKeepsItsPeriodAndItsEnergy) {
  const auto stiffness = static_cast<float>(2 * 4 * pi * pi);
  tether(DVec3(0, -1, 0), {.spring = {.stiffness = stiffness, .rest = 1}});
  run(10.5);
  EXPECT_NEAR(position(body).y, -1 - 2 * (2 * gravity / stiffness), 0.002);
}

TEST_P(Freedoms, ADampedSpringSettlesWhereHookeSays) {
  for (const float stiffness : {200.0F, 1e5F, 1e12F}) {
    const JointId spring = tether(DVec3(0, -1, 0), {.spring = {stiffness, 40, 1}});
    run(2);
    EXPECT_NEAR(world.joint_position(spring), 1 + 2 * gravity / stiffness, 1e-4) << stiffness;
    world.remove_body(body);
  }
}

TEST_P(Freedoms, AConeHoldsAnArmAtItsEdge) {
  body = drop({.pose = {DVec3(1, 0, 0)},
               .velocity = Vec3(0, 2, 3),
               .angular_velocity = Vec3(9, -3, 2),
               .shape = box(1, 0.1F, 0.1F),
               .mass = 1});
  const JointId cone = hold(
      JointKind::cone_twist, DVec3(1, 0, 0),
      {Freedom{.least = -0.2F, .most = 0.3F}, Freedom{.most = 0.5F, .spring = {.damping = 3}}});
  run(8, [&] {
    ASSERT_LT(world.joint_position(cone, 1), 0.505);
    ASSERT_NEAR(world.joint_position(cone, 0), 0.05, 0.26);
  });
  EXPECT_LT(distance(position(body), DVec3(std::cos(0.5), -std::sin(0.5), 0)), 0.01);
}

TEST_P(Freedoms, ASwingSpringBalancesAWeight) {
  world = World({.sleep = false});
  body = drop({.pose = {DVec3(1, 0, 0)}, .shape = box(1, 0.1F, 0.1F), .mass = 1});
  const JointId cone =
      hold(JointKind::cone_twist, DVec3(1, 0, 0), {Freedom{}, Freedom{.spring = {10, 6}}});
  run(6);
  // The angle that equals its own cosine.
  EXPECT_NEAR(world.joint_position(cone, 1), 0.739085, 2e-3);
}

TEST_P(Freedoms, ASixAxisJointGoesToAPose) {
  body = drop({.pose = {DVec3(0.2, 0.1, 0)}, .shape = box(0.3F, 0.2F, 0.4F), .mass = 5});
  const auto servo = [](float target) { return Freedom{.motor = {2, 500, target}}; };
  const JointId joint =
      join({.kind = JointKind::six_axis,
            .a = add_fixed({}, {}),
            .b = body,
            .across = DVec3(0, 1, 0),
            .freedoms = {servo(1), Freedom{.least = -0.5F}, Freedom::locked_at(0.25F), servo(0.7F),
                         Freedom::locked_at(0.3F), servo(-0.4F)}});
  run(3);
  const DQuat expected = rotation_by(DVec3(0, 0.3, -0.4)) * rotation_by(DVec3(0.7, 0, 0));
  EXPECT_LT(length(turn_of(conjugate(expected) * pose(body).rotation)), 2e-3);
  EXPECT_LT(distance(position(body), DVec3(1, -0.5, 0.25) + expected * DVec3(0.2, 0.1, 0)), 2e-3);
  const std::array positions{1.0, -0.5, 0.25, 0.7, 0.3, -0.4};
  for (uint32_t index = 0; index < positions.size(); ++index) {
    EXPECT_NEAR(world.joint_position(joint, index), positions[index], 2e-3) << index;
  }
}

TEST_P(Freedoms, ABodyThatKeepsItsSpinIsStillHeld) {
  body = drop({.pose = {DVec3(1, 0, 0)}, .shape = ball(0.2F), .mass = 3, .keeps_spin = true});
  const JointId hinge = hold(JointKind::hinge, DVec3(1, 2, 3), {Freedom{.motor = {1, 10}}});
  run(2);
  EXPECT_LT(distance(position(body), DVec3(1, 0, 0)), 1e-3);
  EXPECT_LT(distance(inner(world.joint_load(hinge).force), DVec3(0, 30, 0)), 0.1);
}

TEST_P(Freedoms, JointsWorkOnBodiesThatAreLockedInAPlane) {
  for (const JointKind kind : {JointKind::ball, JointKind::hinge}) {
    body = drop({.pose = {DVec3(2, 0, 0)},
                 .shape = ball(0.25F),
                 .mass = 1,
                 .locks = Locks::plane(outer(Vec3(0, 0, 1)))});
    const JointId joint = hold(kind, DVec3(0, 0, 1), {});
    run(5, [&] {
      ASSERT_NEAR(length(position(body)), 2, 1e-3);
      ASSERT_NEAR(kinetic_energy(body) + gravity * position(body).y, 0, 0.03 * 2 * gravity);
      ASSERT_NEAR(inner(world.joint_load(joint).force).z, 0, 0.1);
    });
    world.remove_body(body);
  }
}

/// Chains of every kind of joint with random settings, some of which break.
World tangle() {
  World world;
  Random random(7);
  BodyId previous;
  for (uint32_t index = 0; index < 300; ++index) {
    const DVec3 place(index % 10, 0, 3 * std::floor(index / 10.0));
    const BodyId body = world
                            .add_body({.motion = index % 10 == 0 ? Motion::fixed : Motion::dynamic,
                                       .pose = {place, random.rotation()},
                                       .angular_velocity = Vec3(index % 7 == 2 ? 90 : 0, 0, 0),
                                       .gravity = Vec3(0, -gravity, 0),
                                       .shape = box(0.3F, 0.1F, 0.2F),
                                       .mass = index % 10 == 9 ? 300.0F : 1,
                                       .keeps_spin = index % 41 == 0})
                            .value();
    JointDefinition joint{.kind = static_cast<JointKind>(index % 7),
                          .a = previous,
                          .b = body,
                          .anchor = place - DVec3(0.5, 0, 0),
                          .axis = random.in_cube(1),
                          .strength = {.force = index % 13 == 0 ? 300 : unlimited}};
    for (uint32_t freedom = 0; freedom < freedom_count(joint.kind); ++freedom) {
      const Vec3 pick(random.in_cube(1));
      joint.freedoms[freedom] = {
          .least = pick.x > 0.5F ? 0 : -0.5F,
          .most = pick.x > 0.5F ? 0 : 0.5F,
          .friction = std::max(pick.y, 0.0F),
          .spring = {std::max(pick.z, 0.0F) * 100},
          .motor = {1, 3, pick.y > 0.3F ? std::optional(0.2F) : std::nullopt}};
    }
    if (index % 10 != 0) {
      world.add_joint(joint).value();
    }
    previous = body;
  }
  return world;
}

/// Of the bodies that are awake. The rest are no higher than they began.
double energy_of(const World& world) {
  double energy = 0;
  world.for_each_awake([&](BodyId body) {
    energy += world.mass(body) * (length_squared(world.velocity(body)) / 2 +
                                  gravity * world.center_of_mass(body).y) +
              dot(world.angular_velocity(body), world.angular_momentum(body)) / 2;
  });
  return energy;
}

TEST(JointDeterminism, ThreadsVectorWidthAndSnapshotsChangeNothing) {
  const auto run = [](int threads) {
    World world = tangle();
    Jobs jobs(threads);
    const double energy = energy_of(world);
    size_t broken = 0;
    for (int step = 0; step < 120; ++step) {
      world.step(step_seconds, jobs);
      broken += world.broken_joints().size();
      if (step == 20 * threads) {
        world = World(world);
      }
    }
    EXPECT_GT(broken, 0);
    // The motors do at most 3 W each.
    EXPECT_LT(energy_of(world), energy + 2 * 3 * 500);
    return hash_of(world);
  };
  expect_same_everywhere(run);
}

}  // namespace
}  // namespace apsis::physics
