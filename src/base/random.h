#pragma once

#include <cstdint>

#include "base/math.h"

namespace apsis {

/// A seeded stream of random numbers (SplitMix64) that is the same on every platform, which the
/// standard library's distributions are not. Draw in separate statements or inside braces: the
/// order in which a call's arguments are evaluated differs between compilers.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t bits() {
    state_ += 0x9E3779B97F4A7C15U;
    uint64_t mixed = (state_ ^ (state_ >> 30U)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31U);
  }

  /// Uniform from `low` up to, but not including, `high`.
  double between(double low, double high) {
    return low + (high - low) * (static_cast<double>(bits() >> 11U) * 0x1p-53);
  }

  /// Uniform in the cube that reaches `extent` along each axis.
  DVec3 in_cube(double extent) {
    return DVec3{between(-extent, extent), between(-extent, extent), between(-extent, extent)};
  }

  /// Uniform over the unit sphere.
  DVec3 direction() {
    const double z = between(-1, 1);
    const double angle = between(-pi, pi);
    const double ring = std::sqrt(1 - z * z);
    return {ring * cosine(angle), ring * sine(angle), z};
  }

  /// A turn about a uniform axis by a uniform angle.
  DQuat rotation() {
    const DVec3 axis = direction();
    return rotation_by(axis * between(0, pi));
  }

 private:
  uint64_t state_;
};

}  // namespace apsis
