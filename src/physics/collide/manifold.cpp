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

Point take_farthest(std::span<Point>& candidates, const Point& from) {
  return take_best(candidates,
                   [&](const Point& point) { return length_squared(point.on_a - from.on_a); });
}

/// How far `point` lies to the right of a side, times the side's length.
float beyond(const Point& tail, const Point& head, const Point& point, const Vec3& normal) {
  return dot(cross(point.on_a - tail.on_a, head.on_a - tail.on_a), normal);
}

/// Twice the area that `point` adds to an anticlockwise triangle.
float bulge(const Point& a, const Point& b, const Point& c, const Point& point,
            const Vec3& normal) {
  return std::max(
      {beyond(a, b, point, normal), beyond(b, c, point, normal), beyond(c, a, point, normal)});
}

/// Two given points, and the two candidates that span the most area with them.
std::array<Point, 4> widest(Point first, Point second, std::span<Point> candidates,
                            const Vec3& normal) {
  const Point third = take_best(candidates, [&](const Point& point) {
    return std::abs(beyond(first, second, point, normal));
  });
  if (beyond(first, second, third, normal) > 0) {
    std::swap(first, second);
  }
  return {first, second, third, take_best(candidates, [&](const Point& point) {
            return bulge(first, second, third, point, normal);
          })};
}

}  // namespace

void Manifold::add_best(std::span<Point> candidates, float margin) {
  size_t near = 0;
  for (const Point& point : candidates) {
    const bool is_near = point.separation <= margin;
    candidates[near] = point;
    near += static_cast<size_t>(is_near);
  }
  candidates = candidates.first(near);
  if (candidates.size() <= most_points) {
    for (const Point& point : candidates) {
      add(point);
    }
    return;
  }
  const Point first = take_best(candidates, [](const Point& point) { return -point.separation; });
  points = widest(first, take_farthest(candidates, first), candidates, normal);
  count = most_points;
}

void Manifold::add_outline(std::span<Point> candidates) {
  // Lengths below this part of the outline's size do not count.
  constexpr float negligible = 2e-3F;
  const Vec3 anchor = candidates[0].on_a;
  const Point first = take_best(candidates, [&](const Point& point) {
    return negligible * distance(point.on_a, anchor) - point.separation;
  });
  add(first);
  if (candidates.empty()) {
    return;
  }
  const Point second = take_farthest(candidates, first);
  const float squared = length_squared(second.on_a - first.on_a);
  if (squared < 1e-8F) {
    return;
  }
  add(second);
  const auto is_in_row = [&](const Point& point) {
    return std::abs(beyond(first, second, point, normal)) <= negligible * squared;
  };
  if (!std::ranges::all_of(candidates, is_in_row)) {
    if (candidates.size() == 1) {
      add(candidates[0]);
      return;
    }
    points = widest(first, second, candidates, normal);
    count =
        bulge(points[0], points[1], points[2], points[3], normal) > negligible * squared ? 4 : 3;
  } else if (!candidates.empty()) {
    const Point third = take_farthest(candidates, second);
    if (length_squared(third.on_a - second.on_a) > squared * (1 + 10 * negligible)) {
      add(third);
    }
  }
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
