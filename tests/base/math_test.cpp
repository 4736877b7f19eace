#include "base/math.h"

#include <gtest/gtest.h>

#include "base/pose.h"
#include "base/random.h"

namespace apsis {
namespace {

TEST(Math, RotationsAgreeWithTheCLibraryAtEveryScale) {
  Random random(1);
  for (int power = -24; power <= 1; ++power) {
    const double angle = std::ldexp(1.5, power);
    const DVec3 axis = random.direction();
    const DQuat rotation = rotation_by(axis * angle);
    EXPECT_LT(length(rotation - glm::angleAxis(angle, axis)), 1e-15);
    EXPECT_LT(distance(turn_of(rotation), axis * angle), 1e-14 * angle);
  }
}

TEST(Math, ATurnBetweenOppositeDirectionsIsHalfACircle) {
  const DVec3 up(0, 1, 0);
  EXPECT_LT(distance(rotation_by(turn_between(up, -up)) * up, -up), 1e-15);
  EXPECT_EQ(turn_between(up, up), DVec3(0));
}

TEST(Pose, TurnsAndThenMoves) {
  const Pose pose{{10, 0, 0}, rotation_by({0, 0, degrees(90)})};
  EXPECT_LT(distance(pose.to_outer(DVec3(1, 0, 0)), DVec3(10, 1, 0)), 1e-14);
  EXPECT_LT(distance(pose.to_local(DVec3(10, 1, 0)), DVec3(1, 0, 0)), 1e-14);
  EXPECT_LT(length(pose.to_outer(pose.inverse()).position), 1e-14);
}

TEST(Random, FollowsTheReferenceSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.bits(), 0xE220A8397B1DCDAFU);
  EXPECT_EQ(random.bits(), 0x6E789E6AA1B965F4U);
}

}  // namespace
}  // namespace apsis
