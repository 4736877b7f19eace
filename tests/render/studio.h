#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

#include "platform/headless_context.h"
#include "render/renderer.h"

namespace apsis::render {

/// The value, or else the test fails with the error's message.
template <typename T>
T must(Result<T> result) {
  if (!result) {
    throw std::runtime_error(to_string(result.error()));
  }
  return std::move(*result);
}

/// Where a picture is taken. Nothing in it may depend on that.
struct Place {
  const char* name;
  Pose frame;
};

inline auto every_place() {
  const DQuat turned(0.5, 0.1, -0.7, 0.5);
  return ::testing::Values(Place{"AtTheOrigin", {}}, Place{"Rotated", {DVec3(0), turned}},
                           Place{"Far", {{1.5e11, -3e10, 7e10}, turned}});
}

inline std::string name_of_place(const ::testing::TestParamInfo<Place>& info) {
  return info.param.name;
}

/// A surface that shows just this colour, when there is no light.
inline Material glowing(const Vec3& color) {
  return {.color = color, .glow = 1};
}

/// A renderer in the dark, with a camera at the origin that sees 90° in a square picture.
/// Everything is given and measured in the coordinates of `frame`.
class Studio {
 public:
  static constexpr int side = 200;

  explicit Studio(const Pose& frame = {}, const Quality& quality = {.shadow_texels = 1024})
      : renderer(must(Renderer::create(quality))), frame_(frame) {}

  ObjectId add(Object object) {
    object.pose = frame_.to_outer(object.pose);
    return renderer.add(object);
  }

  void look(const DVec3& from, const DVec3& at, const DVec3& up = {0, 1, 0}) {
    camera.pose = {from, looking_along(at - from, up)};
  }

  Image shoot() {
    Camera placed = camera;
    placed.pose = frame_.to_outer(camera.pose);
    Environment around = environment;
    around.sun.toward = frame_.rotation * around.sun.toward;
    around.sky.up = frame_.rotation * around.sky.up;
    for (Halo& halo : around.sky.halos) {
      halo.center = frame_.to_outer(halo.center);
    }
    counts = must(renderer.draw(placed, around, {side, side}));
    return renderer.read_image();
  }

  /// The light in the pixel that shows `point`, by the pinhole model.
  Vec3 light_at(const Image& image, const DVec3& point) const {
    const DVec3 local = camera.pose.to_local(point);
    const double scale = side / (2 * std::tan(camera.field_of_view / 2) * -local.z);
    const glm::ivec2 pixel(side / 2.0 + local.x * scale, side / 2.0 - local.y * scale);
    if (local.z >= 0 || clamp(pixel, 0, side - 1) != pixel) {
      throw std::runtime_error("the point is out of view");
    }
    return to_linear(Vec3(image.at(pixel.x, pixel.y)) / 255.0F);
  }

 private:
  std::unique_ptr<platform::HeadlessContext> context_ = must(platform::HeadlessContext::open());

 public:
  Renderer renderer;
  Camera camera{.field_of_view = degrees(90)};
  Environment environment{.sun = {.light = Vec3(0)}, .sky = {.ambient = Vec3(0)}};
  DrawCounts counts;

 private:
  Pose frame_;
};

/// How many pixels differ by more than `levels` of 255 in some channel.
inline int count_differences(const Image& a, const Image& b, int levels) {
  int count = 0;
  for (size_t index = 0; index < a.pixels.size(); ++index) {
    const glm::ivec3 gap = abs(glm::ivec3(a.pixels[index]) - glm::ivec3(b.pixels[index]));
    count += std::max({gap.x, gap.y, gap.z}) > levels ? 1 : 0;
  }
  return count;
}

}  // namespace apsis::render
