#pragma once

#include <algorithm>

#include "base/math.h"

namespace apsis::physics {

struct Segment {
  Vec3 along() const { return head - tail; }
  Vec3 at(float fraction) const { return tail + along() * fraction; }

  /// How far along the segment the point nearest to `point` is, from 0 to 1.
  float fraction_nearest(const Vec3& point) const {
    const float squared = length_squared(along());
    return squared > 0 ? std::clamp(dot(point - tail, along()) / squared, 0.0F, 1.0F) : 0;
  }

  Vec3 nearest(const Vec3& point) const { return at(fraction_nearest(point)); }

  /// Its point nearest to `other`. Either may have no length.
  Vec3 nearest(const Segment& other) const {
    const Vec3 normal = cross(along(), other.along());
    const float squared = length_squared(normal);
    const float between_lines =
        squared > 0 ? dot(cross(other.tail - tail, other.along()), normal) / squared : 0;
    return nearest(other.nearest(at(std::clamp(between_lines, 0.0F, 1.0F))));
  }

  Vec3 tail;
  Vec3 head;
};

}  // namespace apsis::physics
