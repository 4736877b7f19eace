#include <algorithm>

#include "physics/queries/pieces.h"
#include "physics/queries/sieve.h"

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

/// Where a ray lies within some convex regions at once.
struct Passage {
  /// Keeps what lies within `half` of the origin along `axis`.
  void cross_slab(int axis, double half, const DVec3& origin, const DVec3& path) {
    if (path[axis] == 0) {
      leave = std::abs(origin[axis]) > half ? -2 : leave;
      return;
    }
    const double inverse = 1 / path[axis];
    const double face = std::copysign(half, -inverse);
    const double first = (face - origin[axis]) * inverse;
    entry_axis = first > enter ? axis : entry_axis;
    enter = std::max(enter, first);
    leave = std::min(leave, (-face - origin[axis]) * inverse);
  }

  /// An `entry_axis` of -1 is the side of a cylinder.
  std::optional<LocalHit> hit(const DVec3& origin, const DVec3& path) const {
    if (enter < 0 || enter > leave) {
      return std::nullopt;
    }
    LocalHit found{enter, origin + path * enter, DVec3(0)};
    if (entry_axis < 0) {
      found.normal = normalize(found.point * DVec3(1, 0, 1));
    } else {
      found.normal[entry_axis] = std::copysign(1.0, -path[entry_axis]);
    }
    return found;
  }

  double enter = -1;
  double leave = 1;
  int entry_axis = -1;
};

std::optional<LocalHit> cast_ray_at_box(const DVec3& half, const DVec3& origin, const DVec3& path) {
  Passage passage;
  for (int axis = 0; axis < 3; ++axis) {
    passage.cross_slab(axis, half[axis], origin, path);
  }
  return passage.hit(origin, path);
}

std::optional<LocalHit> cast_ray_at_cylinder(const DVec3& half, const DVec3& origin,
                                             const DVec3& path) {
  const DVec3 flat(1, 0, 1);
  const double squared = length_squared(path * flat);
  const double nearest = squared > 0 ? -dot(origin * flat, path) / squared : 0;
  const double depth = half.x * half.x - length_squared((origin + path * nearest) * flat);
  if (depth < 0) {
    return std::nullopt;
  }
  Passage passage;
  if (squared > 0) {
    const double half_way = std::sqrt(depth / squared);
    passage = {nearest - half_way, std::min(nearest + half_way, 1.0)};
  }
  passage.cross_slab(1, half.y, origin, path);
  return passage.hit(origin, path);
}

std::optional<LocalHit> cast_ray_at_compound(const Compound& compound, const DVec3& origin,
                                             const DVec3& path, double limit) {
  BestHit best{limit};
  compound.tree.cast({Vec3(origin), Vec3(path), Vec3(0)}, best.loose_limit(), [&](uint32_t index) {
    const Compound::Piece& piece = compound.pieces[index];
    best.offer(cast_ray_at(piece.shape.geometry(), piece.pose.to_local(origin),
                           conjugate(piece.pose.rotation) * path, best.limit),
               piece);
    return best.loose_limit();
  });
  return best.hit;
}

/// In the mesh's coordinates.
std::optional<LocalHit> cast_ray_at_mesh(const TriangleMesh& mesh, const DVec3& origin,
                                         const DVec3& path, double limit) {
  BestHit best{limit};
  const Line line(origin, path);
  const Sieve sieve(mesh, origin, path, [](const DVec3& /*axis*/) { return 0.0; });
  const auto visit = [&](uint32_t leaf) {
    sieve.for_each_in(leaf, best.loose_limit(), [&](uint32_t index, const Triangle& triangle) {
      if (const double fraction = line.crossing(triangle);
          fraction >= 0 && fraction <= best.limit) {
        const DVec3 normal = normalize(triangle.area_normal());
        best.offer(LocalHit{.fraction = fraction,
                            .point = origin + path * fraction,
                            .normal = dot(normal, path) < 0 ? normal : -normal,
                            .triangle = index});
      }
    });
    return best.loose_limit();
  };
  mesh.tree().cast({Vec3(origin), Vec3(path), Vec3(0)}, best.loose_limit(), visit,
                   [&](uint32_t leaf) { mesh.fetch(leaf); });
  return best.on(mesh);
}

std::optional<LocalHit> cast_ray_at_convex(const Geometry& target, const DVec3& origin,
                                           const DVec3& path) {
  switch (target.kind) {
    case ShapeKind::box:
      return cast_ray_at_box(DVec3(target.half_extents), origin, path);
    case ShapeKind::cylinder:
      return cast_ray_at_cylinder(DVec3(target.half_extents), origin, path);
    case ShapeKind::hull:
      return cast_ray_at_hull(target.hull, origin, path);
    default:
      return cast_ray_at_round(target, origin, path);
  }
}

}  // namespace

std::optional<LocalHit> cast_ray_at(const Geometry& target, const DVec3& origin, const DVec3& path,
                                    double limit) {
  if (target.kind == ShapeKind::compound) {
    return cast_ray_at_compound(*target.compound, origin, path, limit);
  }
  if (target.kind == ShapeKind::mesh) {
    const Pose& frame = target.mesh->pose();
    return cast_ray_at_mesh(*target.mesh, frame.to_local(origin), conjugate(frame.rotation) * path,
                            limit);
  }
  std::optional<LocalHit> hit = cast_ray_at_convex(target, origin, path);
  if (hit && hit->fraction > limit) {
    hit.reset();
  }
  return hit;
}

}  // namespace apsis::physics
