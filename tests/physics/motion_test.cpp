#include "physics/lab.h"

namespace apsis::physics {
namespace {

using FreeMotion = Lab;
INSTANTIATE_TEST_SUITE_P(Labs, FreeMotion, every_lab());

TEST_P(FreeMotion, ABodyFallsAsGalileoSaid) {
  const BodyId body = drop({.velocity = Vec3(3, 0, 0), .shape = ball(0.5F)});
  run(2);
  EXPECT_LT(distance(velocity(body), DVec3(3, -2 * gravity, 0)), 1e-3);
  // Sub-steps of 1/240 s put it ahead by half of one.
  EXPECT_LT(distance(position(body), DVec3(6, -gravity * 2 * (2 + 1.0 / 240) / 2, 0)), 1e-3);
}

TEST_P(FreeMotion, NothingLimitsOrDampsSpeed) {
  const BodyId body =
      add({.velocity = Vec3(30'000, 0, 0), .angular_velocity = Vec3(0, 0, 200), .shape = ball(1)});
  run(1);
  EXPECT_NEAR(position(body).x, 30'000, 0.01);
  EXPECT_NEAR(spin(body).z, 200, 1e-3);
  EXPECT_NEAR(std::abs(dot(pose(body).rotation, rotation_by(DVec3(0, 0, 200)))), 1, 1e-5);
}

TEST_P(FreeMotion, DampingIsExponential) {
  const BodyId body = add({.velocity = Vec3(1, 0, 0),
                           .angular_velocity = Vec3(0, 1, 0),
                           .shape = ball(1),
                           .linear_damping = 1,
                           .angular_damping = 2});
  run(1);
  EXPECT_NEAR(velocity(body).x, std::exp(-1), 1e-4);
  EXPECT_NEAR(spin(body).y, std::exp(-2), 1e-4);
}

TEST_P(FreeMotion, ABoxSpunAboutItsMiddleAxisFlipsAndKeepsItsMomentum) {
  const BodyId body =
      add({.angular_velocity = Vec3(0.01F, 5, 0.01F), .shape = box(0.1F, 0.3F, 0.6F)});
  const DVec3 momentum = inner(world.angular_momentum(body));
  const double energy = kinetic_energy(body);
  double lowest_up = 1;
  run(600, [&] {
    lowest_up = std::min(lowest_up, (pose(body).rotation * DVec3(0, 1, 0)).y);
    ASSERT_LT(distance(inner(world.angular_momentum(body)), momentum), 1e-3 * length(momentum));
    ASSERT_NEAR(kinetic_energy(body) / energy, 1, 1e-3);
  });
  EXPECT_LT(lowest_up, -0.99);
}

TEST_P(FreeMotion, AVeryFastTumbleGainsNoEnergy) {
  for (const float rate : {100.0F, 1500.0F, 10'000.0F}) {
    const BodyId body = add({.angular_velocity = Vec3(0.6F, 0.7F, 0.3F) * rate,
                             .shape = Shape::capsule(0.02F, 0.08F).value()});
    const double energy = kinetic_energy(body);
    run(1, [&] { ASSERT_LT(kinetic_energy(body), 1.001 * energy) << rate; });
    world.remove_body(body);
  }
}

TEST_P(FreeMotion, AnImpulseOffCentreAlsoTurns) {
  const BodyId body = add({.shape = ball(1), .mass = 10});
  world.apply_impulse(body, outer(Vec3(0, 0, 20)), frame.to_outer(DVec3(1, 0, 0)));
  EXPECT_LT(distance(velocity(body), DVec3(0, 0, 2)), 1e-5);
  EXPECT_LT(distance(spin(body), DVec3(0, -20 / (0.4 * 10), 0)), 1e-4);
}

TEST_P(FreeMotion, AnOrbitKeepsItsSize) {
  const BodyId body = add({.pose = {DVec3(25, 0, 0)},
                           .velocity = Vec3(0, 0, std::sqrt(25 * gravity)),
                           .shape = ball(0.5F)});
  const auto sample = [&] {
    world.sample_gravity(jobs, [&](BodyId, const DVec3& point, const Vec3&) {
      return Vec3(normalize(frame.position - point)) * gravity;
    });
  };
  sample();
  run(120, [&] {
    sample();
    ASSERT_NEAR(length(position(body)), 25, 0.1);
  });
}

}  // namespace
}  // namespace apsis::physics
