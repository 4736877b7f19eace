#include <gmock/gmock.h>
#include <stb_image.h>

#include <cstring>

#include "render/studio.h"

namespace apsis::render {
namespace {

/// Every form and every pattern, lit, on a small planet.
Image still_life(const Pose& frame) {
  Studio studio(frame);
  studio.environment = {.sun = {.toward = normalize(DVec3(1, 2, 1))},
                        .sky = {.halos = {{{0, -20, 0}, 20, 3, {0.2F, 0.4F, 0.8F}}}}};
  studio.look({0.3, 2, 3}, {0, 0.5, 0});
  studio.add({Sphere{20}, {{0, -20, 0}}, {.pattern = Pattern::mottled}});
  studio.add({Box{}, {{-1, 0.5, 0}}, {.pattern = Pattern::planks, .pattern_size = 0.25F}});
  studio.add({Sphere{}, {{1, 0.5, 0}}, {.pattern = Pattern::checker, .roughness = 0.4F}});
  studio.add({Capsule{}, {{0, 1, -2}}});
  studio.add({Cylinder{}, {{2, 0.4, -1}}});
  return studio.shoot();
}

TEST(Picture, IsTheSameAcrossTheSolarSystem) {
  const Image near = still_life({});
  const Image far = still_life({{1.5e11, -1.5e11, 1.5e11}});

  // Places are rounded by 0.03 mm out there, which moves an edge across a sample now and then.
  EXPECT_LT(count_differences(near, far, 2), 20);
}

TEST(Patterns, AreFixedToTheirObject) {
  Studio studio;
  for (const Pattern pattern : {Pattern::mottled, Pattern::planks, Pattern::checker}) {
    for (const Form& form : {Form(Sphere{1}), Form(Box{Vec3(0.7F)})}) {
      const auto shoot = [&](const Pose& pose, Pattern shown) {
        const ObjectId id =
            studio.add({form, pose, {.pattern = shown, .pattern_size = 0.5F, .glow = 1}});
        studio.camera.pose = pose.to_outer(Pose{{0.2, 0.1, 2}});
        Image image = studio.shoot();
        studio.renderer.remove(id);
        return image;
      };
      const Image still = shoot({}, pattern);
      const Image moved = shoot({{40, -7, 3}, rotation_by({1, 2, 0.5})}, pattern);
      EXPECT_GT(count_differences(still, shoot({}, Pattern::plain), 8), 2000);

      // The corners of a sphere's outline may fall elsewhere, along its 360 pixels.
      EXPECT_LT(count_differences(still, moved, 8), 360);
    }
  }
}

TEST(Picture, TakesAnySizeWithinTheLimit) {
  Studio studio;
  for (const glm::ivec2 size : {glm::ivec2(33, 7), glm::ivec2(1, 1), glm::ivec2(8192, 2)}) {
    ASSERT_TRUE(studio.renderer.draw({}, {}, size));
    EXPECT_EQ(studio.renderer.read_image().size, size);
  }
  for (const glm::ivec2 size : {glm::ivec2(0, 7), glm::ivec2(8193, 1)}) {
    const auto drawn = studio.renderer.draw({}, {}, size);
    ASSERT_FALSE(drawn);
    EXPECT_THAT(drawn.error().message, testing::HasSubstr("from 1 to 8192"));
  }
}

TEST(Png, DecodesToTheSamePixels) {
  const Image image{{3, 2}, {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {255, 0, 0}, {0, 255, 0}, {0, 0, 9}}};
  const std::string png = encode_png(image);
  glm::ivec2 size{0};
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                            static_cast<int>(png.size()), &size.x, &size.y, nullptr, 3),
      stbi_image_free);
  ASSERT_EQ(size, image.size);
  EXPECT_EQ(std::memcmp(decoded.get(), image.pixels.data(), 18), 0);
}

}  // namespace
}  // namespace apsis::render
