#include "physics/collide/gap.h"

#include <algorithm>

#include "physics/collide/penetration.h"

namespace apsis::physics {
namespace {

/// A face bears on the other shape within this cosine of the normal; otherwise only an edge does.
constexpr double facing_cosine = 0.98;

/// Two lines lie along each other, on two points, within this sine of an angle.
constexpr double lying_sine = 0.05;

bool is_cylinder(const Convex& convex) {
  return convex.geometry != nullptr && convex.geometry->kind == ShapeKind::cylinder;
}

/// Keeps only the side of a face that best faces `direction`.
void reduce_to_edge(Feature& feature, const DVec3& direction) {
  if (!feature.is_face()) {
    return;
  }
  const std::span<const DVec3> corners = feature.points();
  const auto top = static_cast<size_t>(
      std::ranges::max_element(corners, {},
                               [&](const DVec3& each) { return dot(each, direction); }) -
      corners.begin());
  const DVec3 tail = corners[top];
  const DVec3 head = std::ranges::max(
      {corners[(top + 1) % corners.size()], corners[(top + corners.size() - 1) % corners.size()]},
      {}, [&](const DVec3& each) { return dot(direction_or(each - tail, -direction), direction); });
  feature.count = 0;
  feature.add(tail);
  feature.add(head);
}

/// Cuts `other` to what lies over `face` along `direction`.
void clip_to_face(const Feature& face, const DVec3& direction, Feature& other) {
  DVec3 tail = face.points().back();
  for (const DVec3& head : face.points()) {
    other.clip(tail, cross(direction, head - tail));
    tail = head;
  }
}

/// Cuts the segment `other` to what lies beside the segment `line`; to nothing if they cross.
void clip_to_line(const Feature& line, Feature& other) {
  const DVec3 along = line.corners[1] - line.corners[0];
  const DVec3 other_along = other.corners[1] - other.corners[0];
  if (length_squared(cross(along, other_along)) >=
      lying_sine * lying_sine * length_squared(along) * length_squared(other_along)) {
    other.count = 0;
  }
  other.clip(line.corners[0], along);
  other.clip(line.corners[1], -along);
}

}  // namespace

Gap find_gap(const Convex& a, const Convex& b) {
  // Nearer than this, in metres, the nearest points give no trustworthy normal.
  constexpr double touching = 1e-6;
  CoreDistance cores = core_distance(a, b);
  if (cores.distance < touching) {
    cores = core_penetration(a, b);
  }
  return {cores.normal, cores.distance - a.radius - b.radius, cores.on_a + cores.normal * a.radius};
}

Gap steadied(const Convex& a, const Convex& b, const Gap& gap, double tolerance) {
  Gap steady = gap;
  const auto takes = [&](const DVec3& direction, bool is_on_b) {
    const DVec3 normal = direction_or(direction, DVec3(0));
    if (dot(normal, gap.normal) < facing_cosine) {
      return false;
    }
    const double separation = b.height_above(a.support(normal), normal) - a.radius;
    if (separation < gap.separation - tolerance) {
      return false;
    }
    steady = {normal, separation, gap.on_a, is_on_b};
    return true;
  };
  if (takes(a.feature(gap.normal).normal, false) || takes(-b.feature(-gap.normal).normal, true)) {
    return steady;
  }
  // The side of a cylinder faces straight away from its axis.
  const DVec3 on_b = gap.on_a + gap.normal * gap.separation;
  const bool are_alongside = is_cylinder(a) && is_cylinder(b) &&
                             length(cross(a.axes[1], b.axes[1])) < lying_sine &&
                             takes(reject(b.position - a.position, a.axes[1]), false);
  if (!are_alongside && !(is_cylinder(b) && takes(reject(b.position - on_b, b.axes[1]), false)) &&
      is_cylinder(a)) {
    takes(reject(gap.on_a - a.position, a.axes[1]), false);
  }
  return steady;
}

void find_gap_points(const Convex& a, const Convex& b, const Gap& gap,
                     std::vector<GapPoint>& points) {
  const DVec3& normal = gap.normal;
  Feature of_a = a.feature(normal);
  Feature of_b = b.feature(-normal);
  const double a_facing = dot(of_a.normal, normal);
  const double b_facing = -dot(of_b.normal, normal);
  bool has_nearest = false;
  const auto add = [&](const DVec3& on_core_b, double between_cores) {
    const double separation = between_cores - a.radius - b.radius;
    points.push_back({on_core_b - normal * b.radius, std::max(separation, gap.separation)});
    has_nearest = has_nearest || separation < gap.separation + 1e-4;
  };

  if (a_facing >= std::max(b_facing, facing_cosine)) {
    clip_to_face(of_a, normal, of_b);
    for (const DVec3& point : of_b.points()) {
      add(point, dot(point - of_a.corners[0], of_a.normal) / a_facing);
    }
  } else if (b_facing >= facing_cosine) {
    clip_to_face(of_b, -normal, of_a);
    for (const DVec3& point : of_a.points()) {
      const double between = dot(point - of_b.corners[0], of_b.normal) / b_facing;
      add(point + normal * between, between);
    }
  } else if (of_a.count > 1 && of_b.count > 1) {
    reduce_to_edge(of_a, normal);
    reduce_to_edge(of_b, -normal);
    clip_to_line(of_a, of_b);
    const DVec3 along = direction_or(of_a.corners[1] - of_a.corners[0], DVec3(0));
    for (const DVec3& point : of_b.points()) {
      add(point, dot(reject(point - of_a.corners[0], along), normal));
    }
  }
  if (!has_nearest) {
    points.push_back({gap.on_a + normal * gap.separation, gap.separation});
  }
}

Manifold collide_convex(const Convex& a, const Convex& b, float margin) {
  Gap gap = find_gap(a, b);
  if (gap.separation > margin) {
    return {.normal = Vec3(gap.normal), .separation = static_cast<float>(gap.separation)};
  }
  const double thinnest = std::min(a.geometry->inner_radius, b.geometry->inner_radius);
  gap = steadied(a, b, gap, std::min(2.5e-4, 2.5e-3 * thinnest));

  static thread_local std::vector<GapPoint> points;
  static thread_local std::vector<Manifold::Point> candidates;
  points.clear();
  candidates.clear();
  find_gap_points(a, b, gap, points);
  for (const auto& [on_b, separation] : points) {
    if (separation <= margin) {
      candidates.push_back({Vec3(on_b - gap.normal * separation), static_cast<float>(separation)});
    }
  }
  Manifold manifold{Vec3(gap.normal), static_cast<float>(gap.separation), gap.normal_is_on_b};
  if (!candidates.empty()) {
    manifold.add_outline(candidates);
  }
  return manifold;
}

}  // namespace apsis::physics
