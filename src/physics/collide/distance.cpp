#include "physics/collide/distance.h"

#include <algorithm>

#include "physics/collide/simplex.h"

namespace apsis::physics {

namespace {

DVec3 beyond(const DVec3& half_extents, const DVec3& point) {
  return point - clamp(point, -half_extents, half_extents);
}

/// From -1 to 1. The slope of the squared distance only rises along the segment, and is straight
/// between the places where it crosses the planes of the box.
double nearest_place(const DVec3& half_extents, const DVec3& center, const DVec3& half) {
  constexpr size_t count = 8;
  std::array<double, count> places{-1, 1};
  for (int axis = 0; axis < 3; ++axis) {
    const double inverse = 1 / (half[axis] + std::copysign(1e-100, half[axis]));
    places[2 + 2 * axis] = (half_extents[axis] - center[axis]) * inverse;
    places[3 + 2 * axis] = (-half_extents[axis] - center[axis]) * inverse;
  }
  // Written for the compiler to run side by side, with no branch.
  std::array<double, count> slopes;
  for (size_t index = 0; index < count; ++index) {
    places[index] = std::min(std::max(places[index], -1.0), 1.0);
    slopes[index] = dot(beyond(half_extents, center + half * places[index]), half);
  }
  DVec2 falling(-1, slopes[0]);
  DVec2 rising(1, slopes[1]);
  for (size_t index = 2; index < count; ++index) {
    const DVec2 here(places[index], slopes[index]);
    falling = max(falling, here - (here.y < 0 ? 0.0 : 1e100));
    rising = min(rising, here + (here.y < 0 ? 1e100 : 0.0));
  }
  const double part = -falling.y / std::max(rising.y - falling.y, 1e-100);
  return falling.x + (rising.x - falling.x) * std::min(std::max(part, 0.0), 1.0);
}

}  // namespace

CoreDistance segment_distance(const DVec3& half_extents, const DVec3& center, const DVec3& half) {
  const DVec3 point =
      half == DVec3(0) ? center : center + half * nearest_place(half_extents, center, half);
  const DVec3 gap = beyond(half_extents, point);
  const double distance = length(gap);
  return {point - gap, distance > 0 ? gap * (1 / distance) : DVec3(0, 1, 0), distance};
}

CoreDistance core_distance(const Convex& a, const Convex& b) {
  constexpr int most_iterations = 64;
  constexpr double touching_squared = 1e-18;
  Simplex simplex(Simplex::Vertex::against(b.position - a.position, a, b));
  double squared = length_squared(simplex.nearest());
  for (int iteration = 0; iteration < most_iterations && squared > touching_squared; ++iteration) {
    const auto vertex = Simplex::Vertex::against(simplex.nearest(), a, b);
    if (dot(vertex.difference, simplex.nearest()) >= squared * (1 - 1e-9) ||
        !simplex.add(vertex, squared)) {
      break;
    }
    squared = length_squared(simplex.nearest());
  }

  CoreDistance result{simplex.on_a()};
  if (squared > touching_squared) {
    result.distance = std::sqrt(squared);
    result.normal = simplex.nearest() / result.distance;
  }
  return result;
}

}  // namespace apsis::physics
