#include "physics/collide/manifold.h"

#include <algorithm>
#include <limits>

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

/// On uneven ground a point inside the outline may touch while the outline's corners do not. Such
/// points take the places of the highest corners.
void keep_bumps(Manifold& manifold, std::span<const Point> candidates) {
  constexpr float least_height = 0.001F;
  const Point a = manifold.points[0];
  const Point b = manifold.points[1];
  const Point c = manifold.points[2];
  const Vec3 normal = manifold.normal;
  const auto stands_out = [&](const Point& point) {
    const float in_plane =
        (a.separation * beyond(b, c, point, normal) + b.separation * beyond(c, a, point, normal) +
         c.separation * beyond(a, b, point, normal)) /
        beyond(a, b, c, normal);
    const auto is_beside = [&](const Point& kept) {
      return length_squared(kept.on_a - point.on_a) < 0.0025F * length_squared(a.on_a - b.on_a);
    };
    return point.separation < in_plane - least_height &&
           std::ranges::none_of(std::span(manifold.points).first(manifold.count), is_beside);
  };
  for (int round = 0; round < 2; ++round) {
    const bool is_full = manifold.count == Manifold::most_points;
    Point& place = is_full ? *std::ranges::max_element(manifold.points, {}, &Point::separation)
                           : manifold.points[manifold.count];
    float to_beat =
        is_full ? place.separation - 2 * least_height : std::numeric_limits<float>::max();
    const Point* lowest = nullptr;
    for (const Point& point : candidates) {
      if (point.separation < to_beat && stands_out(point)) {
        to_beat = point.separation;
        lowest = &point;
      }
    }
    if (lowest == nullptr) {
      return;
    }
    place = *lowest;
    manifold.count = Manifold::most_points;
  }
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
  const std::span<const Point> all_candidates = candidates;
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
    keep_bumps(*this, all_candidates);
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
