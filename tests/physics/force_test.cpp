#include <limits>

#include "physics/lab.h"
#include "physics/samples.h"

namespace apsis::physics {
namespace {

using Forces = Lab;
INSTANTIATE_TEST_SUITE_P(Labs, Forces, every_lab());

TEST_P(Forces, ForceAndTorqueActForOneStepEach) {
  const BodyId body = add({.shape = ball(1), .mass = 5});
  for (int step = 0; step < 60; ++step) {
    world.apply_force(body, outer(Vec3(10, 0, 0)),
                      world.center_of_mass(body) + DVec3(outer(Vec3(0, 1, 0))));
    world.apply_torque(body, outer(Vec3(0, 4, 0)));
    run(step_seconds);
  }
  run(1);
  EXPECT_LT(distance(velocity(body), DVec3(2, 0, 0)), 1e-4);
  EXPECT_LT(distance(spin(body), DVec3(0, 4, -10) / (0.4 * 5)), 1e-3);
}

TEST_P(Forces, ABadChangeIsAnErrorAndChangesNothing) {
  const BodyId body = add({.shape = ball(1)});
  const BodyId gone = add({.shape = ball(1)});
  world.remove_body(gone);
  const Vec3 bad(std::numeric_limits<float>::infinity());
  const uint64_t before = hash_of(world);
  EXPECT_EQ(world.apply_force(body, bad).error().message, "a force and its point must be finite");
  EXPECT_FALSE(world.apply_torque(body, bad));
  EXPECT_FALSE(world.apply_impulse(body, Vec3(1), DVec3(bad)));
  EXPECT_FALSE(world.set_velocity(body, bad, Vec3(0)));
  EXPECT_FALSE(world.set_pose(body, {DVec3(bad)}));
  EXPECT_FALSE(world.apply_force(gone, Vec3(1)));
  EXPECT_FALSE(world.remove_body(gone));
  EXPECT_EQ(hash_of(world), before);
}

TEST_P(Forces, BodiesLockedToAPlaneStayInIt) {
  Random random(5);
  add_floor();
  std::vector<BodyId> bodies(12);
  for (int index = 0; index < 12; ++index) {
    bodies[index] =
        drop({.pose = {DVec3(0.1 * index, 1 + 2 * index, 0)},
              .velocity = Vec3(random.in_cube(1)),
              .angular_velocity = Vec3(random.in_cube(1)),
              .shape = random_shape(random, index, 0.8).placed({Vec3(0), Quat(random.rotation())}),
              .locks = Locks::plane(outer(Vec3(0, 0, 1)))});
  }
  run(4);
  for (const BodyId body : bodies) {
    EXPECT_NEAR(position(body).z, 0, GetParam() == 0 ? 1e-6 : 1e-4);
    EXPECT_NEAR((pose(body).rotation * DVec3(0, 0, 1)).z, 1, 1e-8);
    EXPECT_GT(position(body).y, 0);
  }
}

TEST_P(Forces, ALockedBodyTurnsWithTheInertiaAboutItsFreeAxis) {
  const DQuat tilt = rotation_by(DVec3(0.6, 0, 0));
  const BodyId body = add({.pose = {DVec3(0), tilt},
                           .shape = box(1, 2, 3),
                           .mass = 3,
                           .locks = {.translation = glm::bvec3(true, false, true),
                                     .rotation = glm::bvec3(true, false, true),
                                     .axes = Quat(frame.rotation)}});
  world.apply_force(body, outer(Vec3(180)));
  world.apply_torque(body, outer(Vec3(60)));
  run(1);
  const double inertia = 10 * std::pow(std::cos(0.6), 2) + 5 * std::pow(std::sin(0.6), 2);
  EXPECT_LT(distance(velocity(body), DVec3(0, 1, 0)), 1e-4);
  EXPECT_LT(distance(spin(body), DVec3(0, 1 / inertia, 0)), 1e-5);
}

TEST_P(Forces, ADeflectedBulletStaysInsideItsRoom) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const double side : {-2.0, 2.0}) {
      Vec3 extents(2.1F);
      DVec3 place(0);
      extents[axis] = 0.005F;
      place[axis] = side;
      add_fixed(Shape::box(extents).value(), {place}, {.friction = 0});
    }
  }
  Random random(8);
  for (int trial = 0; trial < 30; ++trial) {
    const BodyId bullet = add({.velocity = Vec3(random.direction() * 1000.0),
                               .shape = ball(0.01F),
                               .material = {.restitution = trial % 2 == 0 ? 0 : 0.9F}});
    run(0.5, [&] { ASSERT_TRUE(all(lessThan(abs(position(bullet)), DVec3(2)))) << trial; });
    world.remove_body(bullet);
  }
}

}  // namespace
}  // namespace apsis::physics
