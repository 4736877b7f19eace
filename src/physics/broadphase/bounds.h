#pragma once

#include <limits>

#include "base/math.h"

namespace apsis::physics {

/// A box along the axes. By default it is empty: it holds nothing and overlaps nothing.
struct Bounds {
  /// A box that surely holds the one given, though floats cannot place that exactly.
  static Bounds around(const DVec3& center, const Vec3& half_extents) {
    const Vec3 middle(center);
    const Vec3 padded = half_extents + (abs(middle) + half_extents) * 2.4e-7F;
    return {middle - padded, middle + padded};
  }

  bool overlaps(const Bounds& other) const {
    const Vec3 room = min(high, other.high) - max(low, other.low);
    return glm::min(glm::min(room.x, room.y), room.z) >= 0;
  }

  bool contains(const Bounds& other) const {
    return low.x <= other.low.x && other.high.x <= high.x && low.y <= other.low.y &&
           other.high.y <= high.y && low.z <= other.low.z && other.high.z <= high.z;
  }

  Bounds merged(const Bounds& other) const { return {min(low, other.low), max(high, other.high)}; }
  Bounds grown(float margin) const { return {low - margin, high + margin}; }
  Bounds swept(const Vec3& path) const { return {low + min(path, 0.0F), high + max(path, 0.0F)}; }

  Vec3 center() const { return (low + high) * 0.5F; }
  Vec3 size() const { return high - low; }
  float half_area() const { return dot(size(), Vec3(size().y, size().z, size().x)); }

  Vec3 low{std::numeric_limits<float>::max()};
  Vec3 high{std::numeric_limits<float>::lowest()};
};

/// The first axis with the greatest value.
inline int greatest_axis(const Vec3& values) {
  const int first = values.x >= values.y ? 0 : 1;
  return glm::max(values.x, values.y) >= values.z ? first : 2;
}

inline int largest_axis(const Vec3& vector) {
  return greatest_axis(abs(vector));
}

/// The half extents along the outer axes of a turned box.
inline Vec3 turned_extents(const Quat& rotation, const Vec3& half_extents) {
  const Mat3 axes = mat3_cast(rotation);
  return abs(axes[0]) * half_extents.x + abs(axes[1]) * half_extents.y +
         abs(axes[2]) * half_extents.z;
}

}  // namespace apsis::physics
