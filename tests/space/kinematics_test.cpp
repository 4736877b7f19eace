#include "space/kinematics.h"

#include "base/random.h"
#include "support/near.h"

namespace apsis::space {
namespace {

using testing::is_near;

Kinematics any_motion(Random& random) {
  return {{random.in_cube(10), random.rotation()},
          random.in_cube(10),
          random.in_cube(2),
          random.in_cube(1)};
}

TEST(Kinematics, OuterVelocitiesAreTheRatesOfTheOuterPose) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Kinematics frame = any_motion(random);
    const Kinematics thing = any_motion(random);
    const auto pose_at = [&](double time) {
      return frame.after(time).pose.to_outer(thing.after(time).pose);
    };
    constexpr double moment = 1e-6;
    const Pose before = pose_at(-moment / 2);
    const Pose after = pose_at(moment / 2);

    const Kinematics outer = frame.to_outer(thing);
    const DVec3 shift = after.to_outer(thing.center) - before.to_outer(thing.center);
    const DVec3 turn = turn_of(after.rotation * conjugate(before.rotation));
    ASSERT_TRUE(is_near(outer.velocity, shift / moment, 1e-6));
    ASSERT_TRUE(is_near(outer.angular_velocity, turn / moment, 1e-6));
  }
}

TEST(Kinematics, ToLocalUndoesToOuter) {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const Kinematics frame = any_motion(random);
    const Kinematics thing = any_motion(random);
    const Kinematics back = frame.to_local(frame.to_outer(thing));
    ASSERT_TRUE(is_near(back.pose.position, thing.pose.position, 1e-12));
    ASSERT_TRUE(is_near(back.velocity, thing.velocity, 1e-12));
    ASSERT_TRUE(is_near(back.angular_velocity, thing.angular_velocity, 1e-12));
  }
}

TEST(Kinematics, SpinsAboutTheCentreOfMass) {
  const Kinematics lopsided{.angular_velocity = {0, 0, pi}, .center = {1, 0, 0}};
  EXPECT_TRUE(is_near(lopsided.after(1).pose.position, {2, 0, 0}, 1e-15));
}

}  // namespace
}  // namespace apsis::space
