#include "render/studio.h"

namespace apsis::render {
namespace {

constexpr Material matt{.color = Vec3(0.5F), .roughness = 1};

/// Level ground at y = 0, under a sun that stands 45° up in the +x direction.
void set_yard(Studio& studio) {
  studio.environment.sun = {.toward = normalize(DVec3(1, 1, 0)), .light = Vec3(1)};
  studio.add({Box{{200, 1, 200}}, {{0, -1, 0}}, matt});
  studio.look({0, 8, 0}, {0, 0, 0}, {0, 0, -1});
}

/// Lambert's law for that ground.
constexpr double sunlit = 0.5 * 0.7071;

class Light : public testing::TestWithParam<Place> {
 protected:
  Studio studio{GetParam().frame};
};

TEST_P(Light, FollowsLambertsLawWithNoSpeckles) {
  set_yard(studio);
  for (const double elevation : {90.0, 45.0, 20.0, 5.0}) {
    studio.environment.sun.toward = {cosine(degrees(elevation)), sine(degrees(elevation)), 0};
    for (const Image::Pixel& pixel : studio.shoot().pixels) {
      const double expected = 0.5 * sine(degrees(elevation));
      ASSERT_NEAR(to_linear(Vec3(pixel) / 255.0F).x, expected, 0.03 * expected) << elevation;
    }
  }
}

TEST_P(Light, ABoxsShadowFallsAwayFromTheSun) {
  set_yard(studio);
  studio.add({Box{{1, 0.01F, 1}}, {{0, 3, 0}}, matt});
  const Image image = studio.shoot();
  for (const DVec3& inside : {DVec3(-3.8, 0, 0), DVec3(-2.2, 0, 0.8), DVec3(-3, 0, -0.8)}) {
    EXPECT_EQ(studio.light_at(image, inside).x, 0);
  }
  for (const DVec3& outside : {DVec3(-4.2, 0, 0), DVec3(-1.8, 0, 0), DVec3(-3, 0, 1.2)}) {
    EXPECT_NEAR(studio.light_at(image, outside).x, sunlit, 0.005);
  }
}

TEST_P(Light, ASphereOutOfViewCastsAnEllipse) {
  set_yard(studio);
  studio.add({Sphere{2}, {{500, 500, 0}}, matt});
  const Image image = studio.shoot();
  const double long_radius = 2 * std::numbers::sqrt2;
  EXPECT_EQ(studio.light_at(image, {long_radius - 0.25, 0, 0}).x, 0);
  EXPECT_EQ(studio.light_at(image, {0, 0, 1.8}).x, 0);
  EXPECT_NEAR(studio.light_at(image, {long_radius + 0.25, 0, 0}).x, sunlit, 0.005);
  EXPECT_NEAR(studio.light_at(image, {0, 0, 2.2}).x, sunlit, 0.005);
}

TEST_P(Light, ShadowsFallInEveryCascadeUpToTheirReach) {
  set_yard(studio);
  studio.add({Box{{5, 0.1F, 5}}, {{10, 10, 0}}, matt, false});
  for (const double height : {2.0, 8.0, 25.0, 90.0, 130.0}) {
    studio.look({0, height, 0}, {0, 0, 0}, {0, 0, -1});
    const bool in_reach = height < studio.environment.sun.shadow_reach;
    EXPECT_NEAR(studio.light_at(studio.shoot(), DVec3(0)).x, in_reach ? 0 : sunlit, 0.005)
        << height;
  }
}

TEST_P(Light, ShadowEdgesAreSoftAndStayPutAsTheCameraMoves) {
  set_yard(studio);
  studio.add({Box{{1, 0.01F, 1}}, {{3, 3, 0}, rotation_by({0, 0.3, 0})}, matt, false});
  studio.camera.field_of_view = 2 * std::atan(2 / 8.0);
  const Image before = studio.shoot();
  const auto in_penumbra = [](const Image::Pixel& pixel) { return pixel.x > 30 && pixel.x < 140; };
  EXPECT_GT(std::ranges::count_if(before.pixels, in_penumbra), 400) << "a pixel wide all round";

  // A pixel is 2 cm of ground, so the picture slides by just 3 pixels.
  studio.camera.pose.position.x += 0.06;
  const Image after = studio.shoot();
  for (int y = 0; y < Studio::side; ++y) {
    for (int x = 3; x < Studio::side; ++x) {
      ASSERT_NEAR(after.at(x - 3, y).x, before.at(x, y).x, 3) << x << ", " << y;
    }
  }
}

TEST_P(Light, AmbientLightReachesTheShade) {
  set_yard(studio);
  studio.environment.sky.ambient = {0.1F, 0.2F, 0.4F};
  studio.add({Box{}, {{3, 3, 0}}, matt});
  EXPECT_LT(distance(studio.light_at(studio.shoot(), DVec3(0)), Vec3(0.05F, 0.1F, 0.2F)), 0.005);
}

INSTANTIATE_TEST_SUITE_P(, Light, every_place(), name_of_place);

TEST(FastQuality, StillCastsShadows) {
  Studio studio({}, Quality::fast());
  set_yard(studio);
  studio.add({Box{{1, 0.01F, 1}}, {{0, 3, 0}}, matt});
  const Image image = studio.shoot();
  EXPECT_EQ(studio.light_at(image, {-3, 0, 0}).x, 0);
  EXPECT_NEAR(studio.light_at(image, {-4.4, 0, 0}).x, sunlit, 0.005);
}

TEST(ToneMapping, KeepsBrightLightsInOrderWithoutClipping) {
  Studio studio;
  const ObjectId lamp = studio.add({});
  float last = 0;
  for (const float glow : {0.5F, 1.0F, 2.0F, 4.0F}) {
    studio.renderer.update(lamp, {Box{}, {{0, 0, -3}}, {.color = Vec3(1), .glow = glow}});
    const float shown = studio.light_at(studio.shoot(), {0, 0, -3}).x;
    EXPECT_GT(shown, last);
    EXPECT_LT(shown, 1);
    last = shown;
  }
}

}  // namespace
}  // namespace apsis::render
