#include "physics/step/contact_points.h"

#include <algorithm>
#include <limits>

namespace apsis::physics {
namespace {

/// A contact whose normal has turned further than this cosine starts from nothing.
constexpr float same_normal = 0.7F;

/// As `Contact::points` has it.
Vec3 point_on_b(const Patch& patch, size_t index, const Stance& stance, const Vec3& path) {
  const Manifold::Point& point = patch.manifold.points[index];
  return point.on_a - (stance.position + path * patch.fraction) +
         (patch.manifold.normal * point.separation + stance.offset_b);
}

}  // namespace

void set_points(Contact& contact, const Patch& patch, const Stance& stance, const Vec3& path) {
  const Manifold& manifold = patch.manifold;
  const Vec3 advance = path * patch.fraction;
  std::array<Vec3, Manifold::most_points> points;
  for (size_t index = 0; index < points.size(); ++index) {
    const bool is_used = index < manifold.count;
    const size_t source = index * static_cast<size_t>(is_used);
    const float separation = manifold.points[source].separation - dot(manifold.normal, advance);
    points[index] = point_on_b(patch, source, stance, path);
    contact.found_separations[index] = is_used ? separation : Contact::unused;
  }

  PerPoint impulses{};
  if (dot(contact.normal, manifold.normal) > same_normal) {
    // Unused points repeat the first, and so are never nearer than it.
    PerPoint least;
    least.fill(std::numeric_limits<float>::infinity());
    std::array<uint32_t, Manifold::most_points> nearest{};
    for (uint32_t index = 0; index < points.size(); ++index) {
      for (size_t old = 0; old < points.size(); ++old) {
        const float squared = length_squared(points[index] - contact.point(old));
        nearest[old] = squared < least[old] ? index : nearest[old];
        least[old] = std::min(least[old], squared);
      }
    }
    for (size_t old = 0; old < points.size(); ++old) {
      impulses[nearest[old]] += contact.impulses[old];
    }
  } else {
    contact.friction_impulse = Vec3(0);
    contact.twist_impulse = 0;
    contact.rolling_impulse = Vec2(0);
  }
  contact.impulses = impulses;

  for (size_t index = 0; index < points.size(); ++index) {
    for (int axis = 0; axis < 3; ++axis) {
      contact.points[axis][index] = points[index][axis];
    }
  }
  contact.center = stance.position + advance + (stance.offset_a - stance.offset_b);
  contact.normal = contact.found_normal = manifold.normal;
  contact.separations = contact.found_separations;
  contact.normal_is_on_b = manifold.normal_is_on_b ? 1 : 0;
}

float difference(const Contact& contact, const Patch& patch, const Stance& stance,
                 const Vec3& path) {
  const float cosine = dot(contact.normal, patch.manifold.normal);
  if (cosine <= same_normal) {
    return std::numeric_limits<float>::infinity();
  }
  const Vec3 point = point_on_b(patch, 0, stance, path);
  float nearest = std::numeric_limits<float>::infinity();
  for (size_t index = 0; index < Manifold::most_points; ++index) {
    nearest = std::min(nearest, length_squared(point - contact.point(index)));
  }
  return nearest + 2 * (1 - cosine) * length_squared(point);
}

}  // namespace apsis::physics
