#include <algorithm>

#include "physics/collide/gap.h"
#include "physics/queries/pieces.h"

namespace apsis::physics {
namespace {

std::optional<LocalHit> nearest_on_convex(const Convex& target, const Convex& probe, double reach) {
  const Gap gap = find_gap(target, probe);
  if (gap.separation > reach) {
    return std::nullopt;
  }
  return LocalHit{gap.separation, gap.on_a, gap.normal};
}

std::optional<LocalHit> nearest_on_mesh(const TriangleMesh& mesh, const Convex& probe,
                                        double reach) {
  BestHit best{reach};
  const Bounds bounds = probe.bounds();
  mesh.tree().visit_nearest(bounds, best.loose_limit(), [&](uint32_t leaf) {
    mesh.for_each_in(leaf, [&](uint32_t index, const Triangle& triangle) {
      if (gap_between(bounds, triangle.bounds()) > std::max(best.loose_limit(), 0.0F)) {
        return;
      }
      if (auto hit = nearest_on_convex(Convex(triangle), probe, best.limit)) {
        hit->triangle = index;
        best.offer(hit);
      }
    });
    return best.loose_limit();
  });
  return best.on(mesh);
}

std::optional<LocalHit> nearest_to_convex(const Geometry& target, const Convex& probe,
                                          double reach) {
  if (target.mesh) {
    return nearest_on_mesh(*target.mesh, probe.seen_from(target.mesh->pose()), reach);
  }
  if (!target.compound) {
    return nearest_on_convex(Convex(target), probe, reach);
  }
  BestHit best{reach};
  target.compound->tree.visit_nearest(probe.bounds(), best.loose_limit(), [&](uint32_t index) {
    const Compound::Piece& piece = target.compound->pieces[index];
    best.offer(nearest_to_convex(piece.shape.geometry(), probe.seen_from(piece.pose), best.limit),
               piece);
    return best.loose_limit();
  });
  return best.hit;
}

}  // namespace

std::optional<LocalHit> nearest_on(const Geometry& target, const Geometry& probe, const Pose& pose,
                                   double reach) {
  BestHit best{reach};
  for_each_convex(probe, pose, [&](const Convex& piece) {
    best.offer(nearest_to_convex(target, piece, best.limit));
  });
  return best.hit;
}

}  // namespace apsis::physics
