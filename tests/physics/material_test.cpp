#include "physics/lab.h"

namespace apsis::physics {
namespace {

using Rolling = Lab;
INSTANTIATE_TEST_SUITE_P(Labs, Rolling, every_lab());

TEST_P(Rolling, ResistanceStopsABallAsItsTorqueShould) {
  add_floor({.rolling_resistance = 0.07F});
  const BodyId body = drop({.pose = {DVec3(0, 0.5, 0)},
                            .velocity = Vec3(2, 0, 0),
                            .angular_velocity = Vec3(0, 0, -4),
                            .shape = ball(0.5F)});
  run(5);
  // A torque of c m g r slows a rolling ball by c g / (1 + 2/5).
  EXPECT_NEAR(position(body).x, 2 * 2 / (2 * 0.07 * gravity / 1.4), 0.04);
  EXPECT_TRUE(world.is_asleep(body));
}

TEST_P(Rolling, ResistanceAlsoStopsASpinningBall) {
  add_floor({.rolling_resistance = 0.02F});
  const BodyId body =
      drop({.pose = {DVec3(0, 0.5, 0)}, .angular_velocity = Vec3(0, 3, 0), .shape = ball(0.5F)});
  run(2);
  EXPECT_NEAR(spin(body).y, 3 - 2 * 0.02 * gravity / (0.4 * 0.5), 0.02);
}

TEST_P(Rolling, ABoxRockingOnABallGainsNothing) {
  for (const float radius : {1.5F, 5.0F, 20.0F, 2000.0F}) {
    world = World({.sleep = false});
    add_fixed(ball(radius), {DVec3(0, -radius, 0)});
    const BodyId body = drop({.pose = {DVec3(0, 0.5, 0)},
                              .angular_velocity = Vec3(0.1F, 0, 0),
                              .shape = box(0.5F, 0.5F, 0.5F)});
    run(20);
    run(2, [&] { ASSERT_LT(length(spin(body)), 0.02) << radius; });
  }
}

}  // namespace
}  // namespace apsis::physics
