#include "base/math.h"

#include <sleef.h>

namespace apsis {

// SLEEF promises that its "cinz" functions give the same result on every platform.

double sine(double angle) {
  return Sleef_cinz_sind1_u10purec(angle);
}

double cosine(double angle) {
  return Sleef_cinz_cosd1_u10purec(angle);
}

double arc_tangent(double y, double x) {
  return Sleef_cinz_atan2d1_u10purec(y, x);
}

DQuat rotation_by(const DVec3& turn) {
  const double half_squared = length_squared(turn) / 4;
  if (half_squared < 1e-3) {
    // Here the Taylor series are exact to rounding, and several times quicker.
    const double x = half_squared;
    const double sine_ratio = 1 + x * (-1.0 / 6 + x * (1.0 / 120 + x * (-1.0 / 5040)));
    const double w = 1 + x * (-0.5 + x * (1.0 / 24 + x * (-1.0 / 720 + x * (1.0 / 40320))));
    return {w, turn * (sine_ratio / 2)};
  }
  const double half = std::sqrt(half_squared);
  return {cosine(half), turn * (sine(half) / (2 * half))};
}

DVec3 turn_of(const DQuat& rotation) {
  const DQuat near = rotation.w < 0 ? -rotation : rotation;
  const DVec3 axis(near.x, near.y, near.z);
  const double size = length(axis);
  return size > 0 ? axis * (2 * arc_tangent(size, near.w) / size) : DVec3(0);
}

DVec3 turn_between(const DVec3& from, const DVec3& to) {
  const DVec3 axis = cross(from, to);
  return direction_or(axis, perpendicular(normalize(from))) *
         arc_tangent(length(axis), dot(from, to));
}

}  // namespace apsis
