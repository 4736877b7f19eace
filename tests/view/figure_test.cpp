#include "view/screening.h"

namespace apsis::testing {
namespace {

view::Gait gait_after_a_second(const DVec3& velocity, bool is_grounded, int frames = 60) {
  view::Gait gait;
  for (int frame = 0; frame < frames; ++frame) {
    gait.advance(velocity, is_grounded, 1.0 / frames);
  }
  return gait;
}

TEST(Gait, FacesTheWayItWalks) {
  for (const DVec3& way : {DVec3(0, 0, -1), DVec3(1, 0, 0), DVec3(-0.6, 0, 0.8)}) {
    const view::Gait gait = gait_after_a_second(way * 2.0, true);
    EXPECT_TRUE(is_near(rotation_by({0, gait.heading, 0}) * DVec3(0, 0, -1), way, 1e-3));
  }
}

TEST(Gait, SwingsItsLegsOnlyWhenWalkingOnTheGround) {
  EXPECT_GT(gait_after_a_second({0, 0, -2}, true).swing, degrees(20));
  EXPECT_EQ(gait_after_a_second({0, 0, 0}, true).swing, 0);
  EXPECT_EQ(gait_after_a_second({0, 0, -2}, false).swing, 0);
}

TEST(Gait, IsTheSameAtAnyFrameRate) {
  const view::Gait slow = gait_after_a_second({2, 0, 0}, true, 7);
  const view::Gait quick = gait_after_a_second({2, 0, 0}, true, 240);
  EXPECT_NEAR(slow.phase, quick.phase, 1e-9);
  EXPECT_NEAR(slow.swing, quick.swing, 1e-9);
  EXPECT_NEAR(slow.heading, quick.heading, 1e-9);
}

TEST_P(InEveryUniverse, AFigureStandsStillOnAMovingDeck) {
  const auto picture_at = [](const DVec3& velocity) {
    Thing rider = walker();
    rider.velocity = velocity;
    Screening screening(GetParam(), {earth_gravity(),
                                     {"ground", box({200, 1, 200}) + "model = {}", {0, -9, 0}},
                                     {.id = "deck",
                                      .toml = box({2, 0.1, 2}),
                                      .position = {0, -0.1, 0},
                                      .motion = Motion::kinematic,
                                      .velocity = velocity},
                                     rider});
    screening.play(0.5);
    return screening.picture();
  };
  // The edges of shadows fall on other texels, but a stride would change far more.
  EXPECT_LT(render::count_differences(picture_at({5, 0, 0}), picture_at({0, 0, 0}), 60), 40);
}

}  // namespace
}  // namespace apsis::testing
