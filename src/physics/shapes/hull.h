#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/math.h"
#include "base/result.h"

namespace apsis::physics {

/// A convex polyhedron.
struct Hull {
  /// A face with more corners keeps an even spread of this many.
  static constexpr uint32_t most_face_corners = 64;

  struct Face {
    /// Points outwards. On the face, `dot(normal, point) == offset`.
    Vec3 normal;
    float offset;
    uint32_t first_corner;
    uint32_t corner_count;
  };

  /// Runs from `tail` to `head` with face `left` on its left, seen from outside.
  struct Edge {
    uint16_t tail;
    uint16_t head;
    uint16_t left;
    uint16_t right;
  };

  /// Indices into `vertices`, anticlockwise seen from outside.
  std::span<const uint16_t> corners_of(const Face& face) const {
    return std::span(corners).subspan(face.first_corner, face.corner_count);
  }

  /// The index of the first vertex that lies farthest along `direction`.
  uint32_t support(const Vec3& direction) const {
    uint32_t best = 0;
    float farthest = dot(vertices[0], direction);
    for (uint32_t index = 1; index < vertices.size(); ++index) {
      const float distance = dot(vertices[index], direction);
      best = distance > farthest ? index : best;
      farthest = distance > farthest ? distance : farthest;
    }
    return best;
  }

  std::vector<Vec3> vertices;
  std::vector<Face> faces;
  std::vector<Edge> edges;
  std::vector<uint16_t> corners;
};

/// The convex hull of finite `points`, with coplanar faces merged. Fails if it would be flat.
Result<Hull> make_hull(std::span<const Vec3> points);

Hull make_box_hull(const Vec3& half_extents);

}  // namespace apsis::physics
