#include "physics/queries/casts.h"

#include <algorithm>

#include "physics/collide/collide.h"
#include "physics/collide/distance.h"

namespace apsis::physics {
namespace {

/// The fraction at which a path from outside enters a ball about the origin.
std::optional<double> enter_ball(const DVec3& origin, const DVec3& path, double radius) {
  const double squared = length_squared(path);
  if (squared == 0) {
    return std::nullopt;
  }
  const double nearest = -dot(origin, path) / squared;
  const double depth = radius * radius - length_squared(origin + path * nearest);
  if (depth < 0 || nearest <= 0) {
    return std::nullopt;
  }
  return nearest - std::sqrt(depth / squared);
}

std::optional<LocalHit> cast_ray_at_round(const Geometry& target, const DVec3& origin,
                                          const DVec3& path) {
  const double half = target.half_extents.y;
  const double radius = target.radius;
  const auto core_nearest = [&](const DVec3& point) {
    return DVec3(0, std::clamp(point.y, -half, half), 0);
  };
  if (distance(origin, core_nearest(origin)) < radius) {
    return std::nullopt;
  }
  // It meets the side, or else the end on the side of where it enters the endless cylinder.
  const DVec3 flat(1, 0, 1);
  std::optional<double> fraction = enter_ball(origin * flat, path * flat, radius);
  const double height = origin.y + path.y * std::max(fraction.value_or(0), 0.0);
  if (!fraction || *fraction < 0 || std::abs(height) >= half) {
    fraction = enter_ball(origin - DVec3(0, std::copysign(half, height), 0), path, radius);
  }
  if (!fraction || *fraction > 1) {
    return std::nullopt;
  }
  const DVec3 point = origin + path * *fraction;
  return LocalHit{std::max(*fraction, 0.0), point, normalize(point - core_nearest(point))};
}

std::optional<LocalHit> cast_ray_at_hull(const Hull& hull, const DVec3& origin, const DVec3& path) {
  double enter = -1;
  double leave = 1;
  DVec3 normal(0);
  for (const Hull::Face& face : hull.faces) {
    const double height = dot(DVec3(face.normal), origin) - face.offset;
    const double closing = -dot(DVec3(face.normal), path);
    if (closing <= 0 && height > 0) {
      return std::nullopt;
    }
    if (closing > 0 && height > enter * closing) {
      enter = height / closing;
      normal = DVec3(face.normal);
    } else if (closing < 0) {
      leave = std::min(leave, height / closing);
    }
  }
  if (enter < 0 || enter > leave) {
    return std::nullopt;
  }
  return LocalHit{enter, origin + path * enter, normal};
}

/// For cores that overlap, which have no nearest points.
std::optional<LocalHit> hit_from_inside(const Geometry& target, const Geometry& moving,
                                        const Pose& pose, const DVec3& path) {
  SeparatingAxis axis;
  const Manifold manifold = collide(target, moving, to_floats(pose), moving.inner_radius, axis);
  if (dot(DVec3(manifold.normal), path) >= 0 && path != DVec3(0)) {
    return std::nullopt;
  }
  return LocalHit{0, manifold.count > 0 ? DVec3(manifold.points[0].on_a) : pose.position,
                  DVec3(manifold.normal)};
}

}  // namespace

std::optional<LocalHit> cast_ray_at(const Geometry& target, const DVec3& origin,
                                    const DVec3& path) {
  return target.is_round() ? cast_ray_at_round(target, origin, path)
                           : cast_ray_at_hull(target.hull, origin, path);
}

std::optional<LocalHit> cast_shape_at(const Geometry& target, const Geometry& moving,
                                      const Pose& start, const DVec3& path) {
  // It stops this short of the surface, in metres, where the nearest points still give a normal.
  constexpr double tolerance = 1e-6;
  constexpr int most_advances = 64;
  const double radii = double{target.radius} + moving.radius;
  LocalHit hit{};
  for (int advance = 0; advance < most_advances; ++advance) {
    const CoreDistance cores =
        core_distance(target, moving, {start.position + path * hit.fraction, start.rotation});
    if (cores.distance == 0) {
      return advance == 0 ? hit_from_inside(target, moving, start, path) : hit;
    }
    const double gap = cores.distance - radii;
    const double closing = -dot(cores.normal, path);
    hit.normal = cores.normal;
    hit.point = cores.on_a + cores.normal * double{target.radius};
    if (gap <= 2 * tolerance) {
      return closing > 0 || path == DVec3(0) ? std::optional(hit) : std::nullopt;
    }
    if (gap - tolerance > closing * (1 - hit.fraction)) {
      return std::nullopt;
    }
    hit.fraction += (gap - tolerance) / closing;
  }
  return hit;
}

}  // namespace apsis::physics
