#include "physics/lab.h"

namespace apsis::physics {
namespace {

using Cylinders = Lab;
INSTANTIATE_TEST_SUITE_P(Labs, Cylinders, every_lab());

const DQuat on_its_side = rotation_by(DVec3(pi / 2, 0, 0));

Shape cylinder(float radius, float half_height) {
  return Shape::cylinder(radius, half_height).value();
}

TEST_P(Cylinders, RollDownASlopeAtTwoThirdsOfTheSlidingRate) {
  add_floor();
  const double slope = degrees(15);
  const BodyId roller = add({.pose = {DVec3(0, 0.5, 0), on_its_side},
                             .gravity = Vec3(sine(slope), -cosine(slope), 0) * gravity,
                             .shape = cylinder(0.5F, 0.3F)});
  run(0.25);
  run(3.75, [&] { ASSERT_NEAR(position(roller).y, 0.5, 1e-3); });
  EXPECT_NEAR(velocity(roller).x / (4 * gravity * sine(slope)), 2.0 / 3, 0.005);
  EXPECT_NEAR(position(roller).z, 0, 0.01);
}

TEST_P(Cylinders, StandInAStackAndFallAsleep) {
  add_floor();
  std::array<BodyId, 6> drums;
  for (int level = 0; level < 6; ++level) {
    drums[level] = drop(
        {.pose = {DVec3(0.03 * (level % 2), 0.4 + 0.8 * level, 0), rotation_by(DVec3(0, level, 0))},
         .shape = cylinder(0.5F, 0.4F)});
  }
  run(2);
  EXPECT_LT(distance(position(drums.back()), DVec3(0.03, 4.4, 0)), 0.01);
  EXPECT_TRUE(world.is_asleep(drums.back()));
}

TEST_P(Cylinders, LieInTheGrooveBetweenTwoOthers) {
  for (const double x : {-0.6, 0.6}) {
    add_fixed(cylinder(0.5F, 2), {DVec3(x, 0, 0), on_its_side});
  }
  const BodyId log = drop({.pose = {DVec3(0, 0.85, 0.3), on_its_side}, .shape = cylinder(0.5F, 1)});
  run(2);
  EXPECT_LT(distance(position(log), DVec3(0, 0.8, 0.3)), 2e-3);
  EXPECT_TRUE(world.is_asleep(log));
}

TEST_P(Cylinders, CarryAPlankTwiceAsFarAsTheyRoll) {
  add_floor();
  std::vector<BodyId> rollers;
  for (const double x : {0.0, 2.0}) {
    rollers.push_back(drop({.pose = {DVec3(x, 0.25, 0), on_its_side},
                            .velocity = Vec3(0.5F, 0, 0),
                            .angular_velocity = Vec3(0, 0, -2),
                            .shape = cylinder(0.25F, 0.6F)}));
  }
  const BodyId plank = drop(
      {.pose = {DVec3(0.5, 0.55, 0)}, .velocity = Vec3(1, 0, 0), .shape = box(3, 0.05F, 0.5F)});
  run(2);
  EXPECT_NEAR(position(rollers[0]).x, 1, 0.02);
  EXPECT_LT(distance(position(plank), DVec3(2.5, 0.55, 0)), 0.04);
}

TEST_P(Cylinders, SettleOnAnEndAfterATiltedFall) {
  add_floor();
  const BodyId drum = drop(
      {.pose = {DVec3(0, 1, 0), rotation_by(DVec3(0.3, 0, 0.1))}, .shape = cylinder(0.5F, 0.2F)});
  run(4);
  EXPECT_NEAR(position(drum).y, 0.2, 1e-3);
  EXPECT_TRUE(world.is_asleep(drum));
}

}  // namespace
}  // namespace apsis::physics
