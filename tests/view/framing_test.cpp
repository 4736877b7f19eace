#include "view/screening.h"

namespace apsis::testing {
namespace {

bool is_in_view(const Screening& screening, const DVec3& point) {
  const DVec2 place = abs(screening.place_of(point));
  return place.x < 1 && place.y < 1;
}

Thing marble(const DVec3& position, double radius, const DVec3& velocity = DVec3(0)) {
  return {.id = fmt::format("marble {}", to_text(position)),
          .toml = ball(radius) + red,
          .position = position,
          .motion = Motion::dynamic,
          .velocity = velocity};
}

TEST_P(InEveryUniverse, AFallIsFramedUprightFromStartToGround) {
  Screening screening(GetParam(), {earth_gravity(), ground(), marble({30, 5, 0}, 0.5)});
  const Pose camera = screening.camera();
  EXPECT_NEAR((camera.rotation * DVec3(1, 0, 0)).y, 0, 1e-6);
  EXPECT_GT(screening.place_of({30, 5, 0}).y - screening.place_of({30, 0, 0}).y, 1);
  screening.play(2, {}, [&] {
    EXPECT_TRUE(is_in_view(screening, screening.trial.position("marble [30, 5, 0]")));
    EXPECT_TRUE(is_near(screening.camera().position, camera.position, 1e-6));
  });
}

TEST_P(InEveryUniverse, FramingFollowsMostBodiesAndNotAStray) {
  Screening screening(
      GetParam(), {ground(), marble({0, 2, 0}, 0.5, {20, 0, 0}), marble({0, 2, 2}, 0.5, {20, 0, 0}),
                   marble({0, 4, 0}, 0.5, {0, 90, 0})});
  screening.play(3);
  EXPECT_TRUE(is_in_view(screening, {60, 2, 0}));
  EXPECT_GT(RedPatch(screening.picture()).pixels, 300);
}

TEST(Framing, FillsThePictureAtAnyScale) {
  for (const double radius : {0.001, 1.0, 6e5}) {
    Screening screening(universes()[0], {{"ball", ball(radius) + red, {radius * 9, 0, 0}}});
    const RedPatch patch(screening.picture());
    EXPECT_GT(patch.pixels, 0.5 * Screening::side * Screening::side) << radius;
    EXPECT_LT(patch.pixels, pi / 4 * Screening::side * Screening::side) << radius;
    EXPECT_LT(length(patch.middle), 2 * one_pixel) << radius;
  }
}

TEST(Framing, FitsATallPicture) {
  Screening screening(universes()[0], {{"ball", ball(1) + red}});
  screening.view.update({}, {50, 200});
  const int pixels = RedPatch(screening.picture()).pixels;
  EXPECT_GT(pixels, 0.5 * 50 * 50);
  EXPECT_LT(pixels, pi / 4 * 50 * 50);
}

TEST(Framing, OrbitsAndZooms) {
  Screening screening(universes()[0], {{"ball", ball(1)}});
  const DVec3 start = screening.camera().position;
  screening.view.viewpoints().look({.turn = pi, .zoom = std::numbers::ln2});
  screening.show();
  EXPECT_TRUE(is_near(screening.camera().position, start * DVec3(-0.5, 0.5, -0.5), 1e-9));
}

}  // namespace
}  // namespace apsis::testing
