#include "physics/collide/planet.h"

#include <algorithm>
#include <vector>

namespace apsis::physics {

Manifold collide_with_planet(const Geometry& a, const Geometry& b, const LocalPose& pose,
                             float margin) {
  const DVec3 center(pose.position);
  const auto height = static_cast<float>(length(center) - a.radius);
  Manifold manifold{.normal = Vec3(direction_or(center, DVec3(0, 1, 0))), .separation = height};
  const Vec3 up = conjugate(pose.rotation) * manifold.normal;
  static thread_local std::vector<Manifold::Point> candidates;
  candidates.clear();
  for (const Vec3& vertex : b.hull.vertices) {
    const float separation = height + dot(up, vertex);
    manifold.separation = std::min(manifold.separation, separation);
    if (separation <= margin) {
      candidates.push_back(
          {pose.position + (pose.rotation * vertex - manifold.normal * separation), separation});
    }
  }
  manifold.add_best(candidates, margin);
  return manifold;
}

}  // namespace apsis::physics
