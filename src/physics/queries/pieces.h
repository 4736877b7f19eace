#pragma once

#include "physics/collide/convex.h"
#include "physics/queries/casts.h"
#include "physics/shapes/compound.h"
#include "physics/shapes/triangle_mesh.h"

// What queries share in taking compounds and meshes apart.

namespace apsis::physics {

/// The best hit so far, and the limit that it sets on the rest.
struct BestHit {
  /// Takes a hit that was found within the limit, unless it only equals the best.
  bool offer(const std::optional<LocalHit>& other) {
    if (!other || (hit && other->fraction >= limit)) {
      return false;
    }
    hit = other;
    limit = other->fraction;
    return true;
  }

  /// The same for a hit in the frame of a piece.
  void offer(const std::optional<LocalHit>& other, const Compound::Piece& piece) {
    if (offer(other) && hit) {
      hit->part = piece.part;
      hit->material = hit->material != nullptr ? hit->material : piece.material_or(nullptr);
      leave(piece.pose);
    }
  }

  /// Completes a hit in a mesh's coordinates.
  const std::optional<LocalHit>& on(const TriangleMesh& mesh) {
    if (hit) {
      leave(mesh.pose());
      hit->material = mesh.material_or(hit->triangle, nullptr);
    }
    return hit;
  }

  /// The limit for a tree, which works in floats.
  float loose_limit() const { return static_cast<float>(limit + 1e-6 * (1 + std::abs(limit))); }

  double limit;
  std::optional<LocalHit> hit{};

 private:
  void leave(const Pose& frame) {
    if (hit) {
      hit->point = frame.to_outer(hit->point);
      hit->normal = frame.rotation * hit->normal;
    }
  }
};

/// Visits each convex piece and each triangle of a shape, placed at `pose`.
template <typename Visit>
void for_each_convex(const Geometry& geometry, const Pose& pose, const Visit& visit) {
  if (geometry.compound) {
    for (const Compound::Piece& piece : geometry.compound->pieces) {
      for_each_convex(piece.shape.geometry(), pose.to_outer(piece.pose), visit);
    }
  } else if (geometry.mesh) {
    const Pose frame = pose.to_outer(geometry.mesh->pose());
    geometry.mesh->for_each(
        [&](uint32_t /*index*/, const Triangle& triangle) { visit(Convex(triangle, frame)); });
  } else {
    visit(Convex(geometry, pose));
  }
}

}  // namespace apsis::physics
