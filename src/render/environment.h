#pragma once

#include <cstddef>
#include <vector>

#include "base/math.h"

namespace apsis::render {

struct Sun {
  /// A unit vector.
  DVec3 toward{0, 1, 0};

  /// The brightness of a white, matt surface that faces it.
  Vec3 light{1};

  /// How far ahead of the camera shadows fall, in metres. Farther is blurrier.
  double shadow_reach = 120;
};

/// The glow of air around a planet, as seen from its ground or from afar.
struct Halo {
  DVec3 center{0};
  double radius = 1;

  /// The climb over which the glow fades by a factor of e, in metres.
  double height = 1;

  Vec3 color{0};
};

/// What lies behind every object, and the light that comes from it.
struct Sky {
  /// Of any more, those that look smallest are left out.
  static constexpr size_t most_halos = 4;

  /// A unit vector: the way up where the camera is.
  DVec3 up{0, 1, 0};

  Vec3 zenith{0};
  Vec3 horizon{0};

  /// The brightness of the stars; 0 for none.
  float stars = 0;

  /// The brightness of a white surface that faces up, out of the sun.
  Vec3 ambient{0.2F};

  std::vector<Halo> halos;
};

struct Environment {
  Sun sun;
  Sky sky;
};

}  // namespace apsis::render
