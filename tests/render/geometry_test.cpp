#include <array>

#include "render/studio.h"

namespace apsis::render {
namespace {

constexpr Vec3 red{0.5F, 0, 0};
constexpr Vec3 green{0, 0.5F, 0};

/// The share of the picture that is red, counting a smoothed edge by its coverage.
double red_share(const Image& image) {
  constexpr double full = 188;  // 0.5 in sRGB.
  double sum = 0;
  for (const Image::Pixel& pixel : image.pixels) {
    sum += pixel.x / full;
  }
  return sum / static_cast<double>(image.pixels.size());
}

class Forms : public testing::TestWithParam<Place> {
 protected:
  /// The area of the outline of `form`, through a lens so long that there is no perspective.
  double outline_area(const Form& form, const DVec3& turn = DVec3(0)) {
    studio.camera.field_of_view = 2 * std::atan(2 / 2000.0);
    const ObjectId id = studio.add({form, {{0, 0, -2000}, rotation_by(turn)}, glowing(red)});
    const double area = red_share(studio.shoot()) * 16;
    studio.renderer.remove(id);
    return area;
  }

  Studio studio{GetParam().frame};
};

TEST_P(Forms, HaveTheOutlinesOfTheirSolids) {
  EXPECT_NEAR(outline_area(Sphere{1.5F}), pi * 1.5 * 1.5, 0.05);
  EXPECT_NEAR(outline_area(Box{{1.5F, 0.5F, 1}}), 3 * 1, 0.02);
  EXPECT_NEAR(outline_area(Box{{1.5F, 0.5F, 1}}, {0, pi / 2, 0}), 2 * 1, 0.02);
  EXPECT_NEAR(outline_area(Box{Vec3(1)}, {0, pi / 4, 0}), 2 * 2 * std::sqrt(2), 0.02);
  EXPECT_NEAR(outline_area(Cylinder{0.5F, 1.5F}), 1 * 3, 0.02);
  EXPECT_NEAR(outline_area(Cylinder{1, 0.2F}, {pi / 2, 0, 0}), pi, 0.03);
  EXPECT_NEAR(outline_area(Cylinder{1, 0.2F}, {-pi / 2, 0, 0}), pi, 0.03);
  EXPECT_NEAR(outline_area(Capsule{0.8F, 1}), 1.6 * 2 + pi * 0.64, 0.04);
}

TEST_P(Forms, AMeshShowsItsFrontOnly) {
  Mesh mesh;
  mesh.add_face(std::array<Vec3, 3>{{{-1, -1, 0}, {1, -1, 0}, {0, 1.5F, 0}}}, {0, 0, 1});
  const MeshId triangle = studio.renderer.add_mesh(mesh);
  EXPECT_NEAR(outline_area(triangle), 2 * 2.5 / 2, 0.02);
  EXPECT_EQ(outline_area(triangle, {0, pi, 0}), 0);
}

TEST_P(Forms, LieWhereThePinholeModelSays) {
  studio.look({3, 2, 5}, {0, 0, 0});
  studio.add({Sphere{0.2F}, {{-2, 1, 0}}, glowing(red)});
  studio.add({Box{Vec3(0.2F)}, {{2, -1, 1}}, glowing(green)});
  const Image image = studio.shoot();
  EXPECT_NEAR(studio.light_at(image, {-2, 1, 0}).x, 0.5, 0.01);
  EXPECT_NEAR(studio.light_at(image, {2, -1, 1}).y, 0.5, 0.01);
  EXPECT_EQ(studio.light_at(image, {0, 0, 0}), Vec3(0));
}

TEST_P(Forms, NearHidesFarAtEveryScale) {
  studio.camera.near = 0.005;
  for (const double distance : {0.01, 1.0, 1e4, 1e9}) {
    for (const auto& [near, far] : {std::pair(red, green), std::pair(green, red)}) {
      // Doubles are 0.03 mm apart at the far place.
      const double gap = std::max(distance * 1e-4, 1e-4);
      const Box wall{Vec3(DVec3(0.5, 0.5, 0.01) * distance)};
      const ObjectId first = studio.add({wall, {{0, 0, -distance}}, glowing(near)});
      const ObjectId second = studio.add({wall, {{0, 0, -distance - gap}}, glowing(far)});
      const Image image = studio.shoot();
      for (const double x : {-0.4, 0.0, 0.4}) {
        EXPECT_LT(length(studio.light_at(image, {x, x, -1}) - near), 0.01) << distance;
      }
      studio.renderer.remove(first);
      studio.renderer.remove(second);
    }
  }
}

TEST_P(Forms, APlanetsGroundIsTrueToMillimetres) {
  // Detail follows the size of a pixel, and these are as small as in a window 720 high.
  studio.camera.field_of_view = degrees(18);
  for (const float radius : {20.0F, 600e3F}) {
    const DVec3 center(0, -radius, 0);
    studio.look({0, 2.5, 4}, {0, 0, 0});
    const ObjectId planet = studio.add({Sphere{radius}, {center}, glowing(green)});
    for (const double height : {0.003, -0.003}) {
      const DVec3 top(0, height, 0);
      const ObjectId stud = studio.add({Box{Vec3(0.15F)}, {top - DVec3(0, 0.15, 0)}, glowing(red)});
      EXPECT_NEAR(studio.light_at(studio.shoot(), top).x, height > 0 ? 0.5 : 0, 0.01) << radius;
      studio.renderer.remove(stud);
    }
    studio.renderer.remove(planet);
  }
}

TEST_P(Forms, TheHorizonDipsAsGeometrySays) {
  studio.add({Sphere{20}, {{0, -21.7, 0}}, glowing(red)});
  const Image image = studio.shoot();
  const double dip = std::tan(std::acos(20 / 21.7));
  EXPECT_EQ(studio.light_at(image, {0, -dip + 0.012, -1}).x, 0);
  EXPECT_NEAR(studio.light_at(image, {0, -dip - 0.012, -1}).x, 0.5, 0.01);
}

TEST_P(Forms, OnlyThoseInViewAreDrawnAndAlikeOnesTogether) {
  for (int index = 0; index < 100; ++index) {
    studio.add({Box{}, {{0, 0, -5.0 - index}}});
  }
  for (const DVec3& hidden : {DVec3(0, 0, 5), DVec3(7, 0, -5), DVec3(0, -7, -5)}) {
    studio.add({Box{}, {hidden}});
  }
  studio.add({Sphere{1}, {{6, 0, -5}}, glowing(red)});
  const Image image = studio.shoot();
  EXPECT_EQ(studio.counts.objects, 101);
  EXPECT_EQ(studio.counts.draw_calls, 2);
  EXPECT_GT(red_share(image), 0) << "a sphere whose centre is out of view pokes into it";
}

INSTANTIATE_TEST_SUITE_P(, Forms, every_place(), name_of_place);

TEST(Objects, CanBeUpdatedAndRemoved) {
  Studio studio;
  const ObjectId id = studio.add({Box{}, {{-2, 0, -5}}, glowing(red)});
  studio.renderer.update(id, {Sphere{}, {{2, 0, -5}}, glowing(green)});
  const Image image = studio.shoot();
  EXPECT_EQ(red_share(image), 0);
  EXPECT_NEAR(studio.light_at(image, {2, 0, -5}).y, 0.5, 0.01);

  studio.renderer.remove(id);
  EXPECT_EQ(studio.light_at(studio.shoot(), {2, 0, -5}), Vec3(0));
}

TEST(Edges, AreSmoothed) {
  Studio studio;
  // The right side of the box runs down the middle of pixel column 150.
  studio.add({Box{{0.505F, 0.5F, 0.0001F}}, {{0, 0, -1}}, glowing(red)});
  const Image image = studio.shoot();
  EXPECT_NEAR(image.at(150, 100).x, image.at(149, 100).x / 2.0, 1);
  EXPECT_EQ(image.at(151, 100).x, 0);
}

}  // namespace
}  // namespace apsis::render
