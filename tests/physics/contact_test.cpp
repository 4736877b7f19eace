#include "physics/lab.h"
#include "physics/samples.h"

namespace apsis::physics {
namespace {

using Contacts = Lab;
INSTANTIATE_TEST_SUITE_P(Labs, Contacts, every_lab());

TEST_P(Contacts, ABoxSlidesToRestByCoulombsLaw) {
  add_floor({.friction = 0.9F});
  const BodyId body = drop({.pose = {DVec3(0, 0.25, 0)},
                            .velocity = Vec3(3, 0, 4),
                            .shape = box(0.5F, 0.25F, 0.5F),
                            .material = {.friction = 0.1F}});
  run(3);
  const double way = 25 / (2 * 0.3 * gravity);
  EXPECT_LT(distance(position(body), DVec3(0.6 * way, 0.25, 0.8 * way)), 0.01 * way);
}

TEST_P(Contacts, ASlidingBallEndsUpRollingAtFiveSevenths) {
  add_floor();
  const BodyId body =
      drop({.pose = {DVec3(0, 0.5, 0)}, .velocity = Vec3(7, 0, 0), .shape = ball(0.5F)});
  run(5);
  EXPECT_NEAR(velocity(body).x, 5, 0.01);
  EXPECT_NEAR(spin(body).z, -10, 0.02);
}

TEST_P(Contacts, ABallReboundsToTheSquareOfItsRestitution) {
  add_floor();
  const BodyId body =
      drop({.pose = {DVec3(0, 5.5, 0)}, .shape = ball(0.5F), .material = {.restitution = 0.8F}});
  run(1.2);
  double apex = 0;
  run(1.2, [&] { apex = std::max(apex, position(body).y - 0.5); });
  EXPECT_NEAR(apex, 5 * 0.64, 0.04);
}

TEST_P(Contacts, ElasticBallsExchangeVelocitiesAtAnySpeed) {
  for (const float speed : {0.05F, 3.0F, 500.0F}) {
    const Material elastic{.restitution = 1};
    const BodyId first =
        add({.velocity = Vec3(speed, 0, 0), .shape = ball(0.5F), .material = elastic});
    const BodyId second =
        add({.pose = {DVec3(1.04, 0, 0)}, .shape = ball(0.5F), .material = elastic});
    run(1);
    EXPECT_NEAR(velocity(first).x, 0, 0.002 * speed);
    EXPECT_NEAR(velocity(second).x, speed, 0.002 * speed);
    world.remove_body(first);
    world.remove_body(second);
  }
}

TEST_P(Contacts, FreeCollisionsKeepMomentumAndGainNoEnergy) {
  Random random(21);
  for (int trial = 0; trial < 64; ++trial) {
    world = World();
    std::vector<BodyId> bodies;
    for (const double side : {-1.0, 1.0}) {
      bodies.push_back(
          add({.pose = {DVec3(2 * side, random.between(-0.2, 0.2), 0), random.rotation()},
               .velocity = Vec3(-3 * side, 0, 0),
               .angular_velocity = Vec3(random.in_cube(2)),
               .shape = random_shape(random, side < 0 ? trial : trial / sample_kinds),
               .material = {.restitution = static_cast<float>(trial % 3) / 4},
               .mass = static_cast<float>(random.between(1, 5))}));
    }
    const auto totals = [&] {
      std::tuple sums(DVec3(0), DVec3(0), 0.0);
      for (const BodyId body : bodies) {
        const DVec3 momentum = velocity(body) * double{world.mass(body)};
        std::get<0>(sums) += momentum;
        std::get<1>(sums) += cross(frame.to_local(world.center_of_mass(body)), momentum) +
                             inner(world.angular_momentum(body));
        std::get<2>(sums) += kinetic_energy(body);
      }
      return sums;
    };
    const auto [linear, angular, energy] = totals();
    run(1.5);
    const auto [linear_after, angular_after, energy_after] = totals();
    EXPECT_LT(distance(linear_after, linear), 1e-4) << trial;
    // An impulse acts up to a step's travel, 10 cm, from where the bodies then are.
    EXPECT_LT(distance(angular_after, angular), 0.1 * 15) << trial;
    EXPECT_LT(energy_after, energy * 1.0001) << trial;
  }
}

TEST_P(Contacts, ABulletNeverPassesThroughAPlate) {
  for (const Motion motion : {Motion::fixed, Motion::dynamic}) {
    for (const Shape& shape : {ball(0.01F), box(0.01F, 0.01F, 0.01F)}) {
      world = World();
      const BodyId plate = add({.motion = motion, .shape = box(0.005F, 1, 1)});
      const BodyId bullet =
          add({.pose = {DVec3(-40.3, 0, 0)}, .velocity = Vec3(1000, 0, 0), .shape = shape});
      run(0.5, [&] { ASSERT_LT(position(bullet).x, position(plate).x); });
    }
  }
}

TEST_P(Contacts, NothingCatchesOnTheSeamsBetweenTiles) {
  for (int tile = 0; tile < 30; ++tile) {
    add_fixed(box(0.5F, 0.5F, 5), {DVec3(tile, -0.5, 0)}, {.friction = 0});
  }
  const std::array bodies{
      drop({.pose = {DVec3(0, 0.25, -2)}, .velocity = Vec3(7, 0, 0), .shape = ball(0.25F)}),
      drop({.pose = {DVec3(0, 0.25, 2)},
            .velocity = Vec3(7, 0, 0),
            .shape = box(0.25F, 0.25F, 0.25F)})};
  run(4, [&] {
    for (const BodyId body : bodies) {
      ASSERT_NEAR(position(body).y, 0.25, 0.002);
      ASSERT_NEAR(velocity(body).x, 7, 0.01);
    }
  });
}

TEST_P(Contacts, ATrayCarriesMoreBoxesThanThereAreColours) {
  add_floor();
  drop({.pose = {DVec3(0, 0.25, 0)}, .shape = box(6, 0.25F, 6)});
  std::vector<BodyId> boxes;
  for (int x = -5; x <= 5; ++x) {
    for (int z = -5; z <= 5; ++z) {
      boxes.push_back(drop({.pose = {DVec3(x, 0.8, z)}, .shape = box(0.25F, 0.25F, 0.25F)}));
    }
  }
  run(2);
  for (const BodyId body : boxes) {
    ASSERT_NEAR(position(body).y, 0.75, 0.002);
    ASSERT_TRUE(world.is_asleep(body));
  }
}

TEST_P(Contacts, OverlappingBodiesPartWithoutFlyingOff) {
  const BodyId first = add({.shape = box(0.5F, 0.5F, 0.5F)});
  const BodyId second = add({.pose = {DVec3(0.4, 0, 0)}, .shape = box(0.5F, 0.5F, 0.5F)});
  run(2);
  EXPECT_NEAR(distance(position(first), position(second)), 1, 0.01);
  EXPECT_LT(length(velocity(second)), 0.01);
}

TEST_P(Contacts, ALandingIsOneImpactAndRestIsNone) {
  add_floor();
  drop({.pose = {DVec3(2, 2.3, 0)}, .shape = box(0.5F, 0.5F, 0.5F), .mass = 10});
  std::vector<Impact> impacts;
  run(2, [&] { impacts.insert(impacts.end(), world.impacts().begin(), world.impacts().end()); });
  ASSERT_EQ(impacts.size(), 1U);
  const double speed = std::sqrt(2 * gravity * 1.8);
  EXPECT_NEAR(impacts[0].speed, speed, gravity * step_seconds * 1.1);
  EXPECT_NEAR(impacts[0].impulse, 10 * impacts[0].speed, 0.01);
  EXPECT_LT(distance(frame.to_local(impacts[0].point), DVec3(2, 0, 0)), 0.11);
}

}  // namespace
}  // namespace apsis::physics
