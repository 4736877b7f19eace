#include "physics/step/contact_points.h"

#include <algorithm>

namespace apsis::physics {

void set_points(Contact& contact, const Manifold& manifold, const Vec3& center) {
  std::array<Vec3, Manifold::most_points> points;
  for (size_t index = 0; index < points.size(); ++index) {
    const bool is_used = index < manifold.count;
    const Manifold::Point& point = manifold.points[is_used ? index : 0];
    points[index] = point.on_a - center + manifold.normal * point.separation;
    contact.found_separations[index] = is_used ? point.separation : Contact::unused;
  }

  PerPoint impulses{};
  if (dot(contact.normal, manifold.normal) > 0.7F) {
    for (size_t old = 0; old < points.size(); ++old) {
      if (contact.impulses[old] > 0) {
        const auto* const nearest = std::ranges::min_element(
            points.data(), points.data() + manifold.count, {},
            [&](const Vec3& point) { return length_squared(point - contact.point(old)); });
        impulses[static_cast<size_t>(nearest - points.data())] += contact.impulses[old];
      }
    }
  } else {
    contact.friction_impulse = Vec3(0);
    contact.twist_impulse = 0;
  }
  contact.impulses = impulses;

  for (size_t index = 0; index < points.size(); ++index) {
    for (int axis = 0; axis < 3; ++axis) {
      contact.points[axis][index] = points[index][axis];
    }
  }
  contact.center = center;
  contact.found_normal = manifold.normal;
  contact.normal_is_on_b = manifold.normal_is_on_b ? 1 : 0;
}

}  // namespace apsis::physics
