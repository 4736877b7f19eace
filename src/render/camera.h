#pragma once

#include <glm/mat4x4.hpp>

#include "base/pose.h"

namespace apsis::render {

/// Looks along its local -z, with its local y up. It sees from `near` to any distance.
struct Camera {
  Pose pose;

  /// From the bottom of the picture to the top, in radians.
  double field_of_view = degrees(60);

  /// In metres.
  double near = 0.05;
};

/// The rotation that points -z along `direction`, with y as close to `up` as it can be.
DQuat looking_along(const DVec3& direction, const DVec3& up);

/// What a camera sees in a picture of some size. It takes offsets from the camera, in the world's
/// axes, so that nothing on the graphics card depends on how far away the origin is.
class Frustum {
 public:
  Frustum(const Camera& camera, glm::ivec2 size);

  /// To clip space, where depth runs from 1 at `near` to 0 at infinity. Floats are dense near 0,
  /// which gives the same relative precision at every distance.
  glm::mat4 projection() const;

  /// Takes (x, y, 1), with x and y from -1 to 1 across the picture, to the direction seen there.
  DMat3 rays() const;

  /// False only if no part of the sphere is in the picture.
  bool may_see(const DVec3& offset, double radius) const;

  /// How many pixels one radian covers in the middle of the picture.
  double pixels_per_radian() const { return pixels_per_radian_; }

 private:
  DMat3 axes_;
  double near_;

  /// The tangents of half the width and of half the height.
  DVec2 spread_;
  double pixels_per_radian_;
};

}  // namespace apsis::render
