#include "physics/collide/manifold.h"

#include <algorithm>

namespace apsis::physics {
namespace {

using Point = Manifold::Point;

/// Removes and gives the candidate with the highest score.
template <typename Score>
Point take_best(std::span<Point>& candidates, Score score) {
  size_t best = 0;
  float best_score = score(candidates[0]);
  for (size_t index = 1; index < candidates.size(); ++index) {
    const float value = score(candidates[index]);
    best = value > best_score ? index : best;
    best_score = value > best_score ? value : best_score;
  }
  std::swap(candidates[best], candidates.back());
  const Point taken = candidates.back();
  candidates = candidates.first(candidates.size() - 1);
  return taken;
}

}  // namespace

void Manifold::add_best(std::span<Point> candidates, float margin) {
  const auto far = std::ranges::remove_if(
      candidates, [&](const Point& point) { return point.separation > margin; });
  candidates = candidates.first(candidates.size() - far.size());
  if (candidates.size() <= most_points) {
    for (const Point& point : candidates) {
      add(point);
    }
    return;
  }
  // How far `point` lies to the right of a side, times the side's length.
  const auto beyond = [&](const Point& tail, const Point& head, const Point& point) {
    return dot(cross(point.on_a - tail.on_a, head.on_a - tail.on_a), normal);
  };
  Point first = take_best(candidates, [](const Point& point) { return -point.separation; });
  Point second = take_best(
      candidates, [&](const Point& point) { return length_squared(point.on_a - first.on_a); });
  const Point third = take_best(
      candidates, [&](const Point& point) { return std::abs(beyond(first, second, point)); });
  if (beyond(first, second, third) > 0) {
    std::swap(first, second);
  }
  const Point fourth = take_best(candidates, [&](const Point& point) {
    return std::max(
        {beyond(first, second, point), beyond(second, third, point), beyond(third, first, point)});
  });
  points = {first, second, third, fourth};
  count = most_points;
}

Manifold Manifold::flipped(const LocalPose& b) const {
  Manifold other = *this;
  other.normal = conjugate(b.rotation) * -normal;
  other.normal_is_on_b = !normal_is_on_b;
  for (uint32_t index = 0; index < count; ++index) {
    other.points[index].on_a = b.to_local(points[index].on_a + normal * points[index].separation);
  }
  return other;
}

}  // namespace apsis::physics
