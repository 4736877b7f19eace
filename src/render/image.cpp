#include "render/image.h"

#include <stb_image_write.h>

#include <glm/gtc/color_space.hpp>

#include "base/assert.h"

namespace apsis::render {

std::string encode_png(const Image& image) {
  const auto append = [](void* bytes, void* data, int size) {
    static_cast<std::string*>(bytes)->append(static_cast<const char*>(data), size);
  };
  std::string bytes;
  const int written =
      stbi_write_png_to_func(append, &bytes, image.size.x, image.size.y, 3, image.pixels.data(), 0);
  APSIS_ASSERT(written != 0);
  return bytes;
}

Vec3 to_linear(const Vec3& srgb) {
  return convertSRGBToLinear(srgb);
}

}  // namespace apsis::render
