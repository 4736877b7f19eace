#pragma once

#include "render/camera.h"

namespace apsis::view {

/// What the player has done to the view since the last frame, in radians.
struct Look {
  /// To the left.
  double turn = 0;

  /// Upwards.
  double pitch = 0;

  /// Inwards, as the logarithm of a ratio of distances.
  double zoom = 0;
};

/// Where a picture is taken from, in the site's coordinates.
struct Shot {
  render::Camera camera;

  /// A unit vector towards the zenith.
  DVec3 up{0, 1, 0};

  /// How far ahead shadows fall, in metres.
  double shadow_reach = 200;
};

/// The unit vector against a pull, or the site's y if there is none.
inline DVec3 up_against(const DVec3& gravity) {
  return direction_or(-gravity, DVec3(0, 1, 0));
}

/// The site's axes, turned as little as it takes for y to lie along `up`.
inline DQuat upright(const DVec3& up) {
  return rotation_by(turn_between({0, 1, 0}, up));
}

}  // namespace apsis::view
