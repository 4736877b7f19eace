#include "render/studio.h"

namespace apsis::render {
namespace {

class TheSky : public testing::TestWithParam<Place> {
 protected:
  Vec3 light_toward(const DVec3& direction) {
    const DVec3 eye = studio.camera.pose.position;
    studio.look(eye, eye + direction);
    return studio.light_at(studio.shoot(), eye + direction);
  }

  Studio studio{GetParam().frame};
};

TEST_P(TheSky, ShowsTheSunWhereItsLightComesFrom) {
  studio.environment.sun = {.toward = normalize(DVec3(0.3, 0.4, -1)), .light = Vec3(1)};
  const Image image = studio.shoot();
  EXPECT_GT(studio.light_at(image, {0.3, 0.4, -1}).x, 0.95);
  EXPECT_LT(studio.light_at(image, {-0.3, 0.4, -1}).x, 0.02);
}

TEST_P(TheSky, RunsFromHorizonToZenithAboutAnyUp) {
  const Vec3 zenith(0, 0, 0.5F);
  const Vec3 horizon(0.5F, 0, 0);
  studio.environment.sky = {.up = {-1, 0, 0}, .zenith = zenith, .horizon = horizon};
  EXPECT_LT(distance(light_toward({-1, 0, 0}), zenith), 0.02);
  EXPECT_LT(distance(light_toward({0, 1, 0}), horizon), 0.02);
  EXPECT_LT(distance(light_toward({0, 0, 1}), horizon), 0.02);
}

TEST_P(TheSky, AHaloFadesWithHeightAndIsDimAtNight) {
  studio.environment.sky.halos = {
      {.center = DVec3(0), .radius = 20, .height = 4, .color = {0, 0, 0.5F}}};
  for (const DVec3& up : {DVec3(0, 1, 0), DVec3(-1, 0, 0), DVec3(0, -0.6, 0.8)}) {
    studio.environment.sun.toward = up;
    studio.camera.pose.position = up * 24.0;
    const float one_height_up = light_toward(up).z;
    EXPECT_NEAR(one_height_up, 0.5 * std::exp(-1), 0.01);
    studio.camera.pose.position = up * 28.0;
    EXPECT_NEAR(light_toward(up).z, 0.5 * std::exp(-2), 0.01);

    studio.camera.pose.position = up * -24.0;
    EXPECT_LT(light_toward(-up).z, one_height_up / 5);
  }
}

INSTANTIATE_TEST_SUITE_P(, TheSky, every_place(), name_of_place);

TEST(Stars, LieInEveryDirectionAndInfinitelyFar) {
  Studio studio;
  studio.environment.sky.stars = 4;
  for (const DVec3& direction : {DVec3(1, 0, 0), DVec3(0, -1, 0), DVec3(0, 0, 1)}) {
    studio.look(DVec3(0), direction);
    const Image here = studio.shoot();
    const auto is_star = [](const Image::Pixel& pixel) { return pixel.y > 150; };
    const auto stars = std::ranges::count_if(here.pixels, is_star);
    EXPECT_GT(stars, 50);
    EXPECT_LT(stars, 2000);

    studio.camera.pose.position = DVec3(1e11);
    EXPECT_EQ(count_differences(here, studio.shoot(), 0), 0);
  }
}

}  // namespace
}  // namespace apsis::render
