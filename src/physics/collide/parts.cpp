#include "physics/collide/parts.h"

namespace apsis::physics {

float collide_parts(const Geometry& a, const Geometry& b, const Approach& approach,
                    SeparatingAxis& axis, std::vector<Patch>& patches) {
  const SweptManifold found = collide_swept(a, b, approach, axis);
  if (found.manifold.count > 0) {
    patches.push_back({found.manifold, found.fraction});
  }
  return found.first_separation;
}

}  // namespace apsis::physics
