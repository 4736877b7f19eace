#include "physics/lab.h"

namespace apsis::physics {
namespace {

class Events : public Lab {
 protected:
  /// "+" for each beginning and "-" for each end.
  std::string touches_during(double seconds) {
    std::string signs;
    run(seconds, [&] {
      for (const Touch& touch : world.touches()) {
        signs += touch.begins ? '+' : '-';
        last = touch;
      }
    });
    return signs;
  }

  Touch last{};
};
INSTANTIATE_TEST_SUITE_P(Labs, Events, every_lab());

TEST_P(Events, ATouchBeginsOnceAndEndsOnce) {
  const BodyId floor = add_floor();
  const BodyId body = drop({.pose = {DVec3(0, 1, 0)}, .shape = box(0.5F, 0.5F, 0.5F), .mass = 3});
  EXPECT_EQ(touches_during(2), "+");
  EXPECT_NEAR(world.contact_impulse(floor, body), 3 * gravity * step_seconds, 1e-3);
  world.set_velocity(body, outer(Vec3(0, 5, 0)), Vec3(0));
  EXPECT_EQ(touches_during(0.5), "-");
  EXPECT_EQ(touches_during(1), "+");
  world.remove_body(body);
  EXPECT_EQ(touches_during(0.1), "-");
}

TEST_P(Events, ASensorSeesWhatPassesAtAnySpeedAndPushesNothing) {
  const BodyId sensor =
      add({.motion = Motion::fixed, .shape = box(0.05F, 1, 1), .filter = {.is_sensor = true}});
  for (const Motion motion : {Motion::dynamic, Motion::kinematic}) {
    for (const float speed : {5.0F, 900.0F}) {
      const BodyId body = add({.motion = motion,
                               .pose = {DVec3(-3.3, 0, 0)},
                               .velocity = Vec3(speed, 0, 0),
                               .shape = ball(0.1F)});
      EXPECT_EQ(touches_during(1), "+-") << speed;
      EXPECT_TRUE(last.is_sensor);
      EXPECT_EQ(last.a, sensor);
      EXPECT_NEAR(velocity(body).x, speed, 1e-3);
      world.remove_body(body);
    }
  }
}

TEST_P(Events, ASensorSeesASleeperAndLetsItSleep) {
  add_floor();
  const BodyId body = drop({.pose = {DVec3(0, 0.5, 0)}, .shape = ball(0.5F)});
  run(1);
  add({.motion = Motion::fixed, .shape = ball(1), .filter = {.is_sensor = true}});
  EXPECT_EQ(touches_during(0.1), "+");
  EXPECT_EQ(last.b, body);
  EXPECT_TRUE(world.is_asleep(body));
}

}  // namespace
}  // namespace apsis::physics
