#include "physics/collide/convex.h"

#include <algorithm>

namespace apsis::physics {
namespace {

void add_hull_face(const Convex& convex, const DVec3& local, Feature& feature) {
  const Hull& hull = convex.geometry->hull;
  const Hull::Face& face = *std::ranges::max_element(
      hull.faces, {},
      [along = Vec3(local)](const Hull::Face& each) { return dot(each.normal, along); });
  feature.normal = convex.axes * DVec3(face.normal);
  for (const uint16_t corner : hull.corners_of(face)) {
    feature.add(convex.position + convex.axes * DVec3(hull.vertices[corner]));
  }
}

/// A line down the side, or a polygon that stands for an end.
void add_cylinder_feature(const Convex& convex, const DVec3& local, Feature& feature) {
  constexpr int corners = 16;
  constexpr double step_cosine = 0.9238795325112867;
  constexpr double step_sine = 0.3826834323650898;
  const DVec3 half(convex.geometry->half_extents);
  const double tilt = std::sqrt(local.x * local.x + local.z * local.z);
  // A corner lies at the lowest point of the rim, unless the end is so level that it has none.
  DVec3 spoke =
      half.x * (tilt > 2e-3 ? convex.axes * DVec3(local.x, 0, local.z) / tilt : convex.axes[0]);
  const DVec3 end = convex.axes[1] * std::copysign(half.y, local.y);
  if (tilt > std::abs(local.y)) {
    feature.add(convex.position + spoke + end);
    feature.add(convex.position + spoke - end);
    return;
  }
  feature.normal = end / half.y;
  for (int corner = 0; corner < corners; ++corner) {
    feature.add(convex.position + end + spoke);
    spoke = spoke * step_cosine + cross(feature.normal, spoke) * step_sine;
  }
}

}  // namespace

void Feature::clip(const DVec3& origin, const DVec3& inwards, double graze) {
  std::array<double, most_corners> depths;
  double deepest = -1;
  double shallowest = 1;
  for (size_t index = 0; index < count; ++index) {
    depths[index] = dot(inwards, corners[index] - origin);
    deepest = std::max(deepest, depths[index]);
    shallowest = std::min(shallowest, depths[index]);
  }
  if (deepest < graze) {
    count = 0;
  }
  if (count == 0 || shallowest >= 0) {
    return;
  }
  const auto cut = [&](size_t tail, size_t head) {
    return mix(corners[tail], corners[head], depths[tail] / (depths[tail] - depths[head]));
  };
  if (count == 2) {
    corners[depths[0] < 0 ? 0 : 1] = cut(0, 1);
    return;
  }
  Feature kept;
  for (size_t tail = count - 1, head = 0; head < count && kept.count + 2 <= most_corners;
       tail = head++) {
    if ((depths[tail] < 0) != (depths[head] < 0)) {
      kept.add(cut(tail, head));
    }
    if (depths[head] >= 0) {
      kept.add(corners[head]);
    }
  }
  count = kept.count;
  std::ranges::copy(kept.points(), corners.begin());
}

Feature Convex::feature(const DVec3& direction) const {
  Feature found;
  if (geometry == nullptr) {
    const DVec3 normal = normalize(cross(axes[1] - axes[0], axes[2] - axes[0]));
    const bool is_front = dot(normal, direction) >= 0;
    found.normal = is_front ? normal : -normal;
    found.add(position + axes[0]);
    found.add(position + axes[is_front ? 1 : 2]);
    found.add(position + axes[is_front ? 2 : 1]);
  } else if (geometry->is_polyhedron()) {
    add_hull_face(*this, direction * axes, found);
  } else if (geometry->kind == ShapeKind::cylinder) {
    add_cylinder_feature(*this, direction * axes, found);
  } else {
    const DVec3 half = axes[1] * double{geometry->half_extents.y};
    found.add(position + half);
    if (geometry->half_extents.y > 0) {
      found.add(position - half);
    }
  }
  return found;
}

Bounds Convex::bounds() const {
  if (geometry == nullptr) {
    const DVec3 low = min(min(axes[0], axes[1]), axes[2]);
    const DVec3 high = max(max(axes[0], axes[1]), axes[2]);
    return Bounds::around(position + (low + high) / 2.0, Vec3((high - low) / 2.0 + radius));
  }
  const DMat3 spread(abs(axes[0]), abs(axes[1]), abs(axes[2]));
  const DVec3 core = min(spread * DVec3(geometry->half_extents), double{geometry->core_radius});
  return Bounds::around(position, Vec3(core + radius));
}

}  // namespace apsis::physics
