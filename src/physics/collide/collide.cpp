#include "physics/collide/collide.h"

#include "physics/collide/gap.h"

namespace apsis::physics {

Manifold collide(const Geometry& a, const Geometry& b, const LocalPose& pose, float margin,
                 SeparatingAxis& axis) {
  if (a.kind == ShapeKind::cylinder || b.kind == ShapeKind::cylinder) {
    return collide_convex(Convex(a), Convex(b, to_doubles(pose)), margin);
  }
  if (!a.is_round()) {
    return b.is_round() ? collide_polyhedron_with_round(a, b, pose, margin)
                        : collide_polyhedra(a, b, pose, margin, axis);
  }
  if (b.is_round()) {
    return collide_round_shapes(a, b, pose, margin);
  }
  const LocalPose inverse = pose.inverse();
  return collide_polyhedron_with_round(b, a, inverse, margin).flipped(inverse);
}

}  // namespace apsis::physics
