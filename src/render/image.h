#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/math.h"

namespace apsis::render {

/// sRGB pixels, row by row from the top left.
struct Image {
  using Pixel = glm::vec<3, uint8_t>;

  const Pixel& at(int x, int y) const { return pixels[static_cast<size_t>(y) * size.x + x]; }

  glm::ivec2 size{0};
  std::vector<Pixel> pixels;
};

/// The bytes of a PNG file.
std::string encode_png(const Image& image);

/// From sRGB, as colours are written and shown, to linear RGB. Both run from 0 to 1.
Vec3 to_linear(const Vec3& srgb);

}  // namespace apsis::render
