// `best_face` and `best_edges` for two boxes, whose few axes need no search.

#include <algorithm>

#include "physics/collide/polyhedra/axes.h"

namespace apsis::physics {
namespace {

/// Where the faces and edges of a box are in its hull.
class BoxFeatures {
 public:
  BoxFeatures() {
    const Hull hull = make_box_hull(Vec3(1));
    for (uint32_t face = 0; face < hull.faces.size(); ++face) {
      const Vec3& normal = hull.faces[face].normal;
      const int axis = largest_axis(normal);
      faces_[axis][normal[axis] < 0 ? 1 : 0] = face;
    }
    for (uint32_t edge = 0; edge < hull.edges.size(); ++edge) {
      const Vec3& tail = hull.vertices[hull.edges[edge].tail];
      const int axis = largest_axis(hull.vertices[hull.edges[edge].head] - tail);
      edges_[axis][quadrant(axis, tail)] = edge;
    }
  }

  /// The face across `axis`, or the edge along it, that lies farthest along `direction`.
  uint32_t face(int axis, const Vec3& direction) const {
    return faces_[axis][direction[axis] < 0 ? 1 : 0];
  }
  uint32_t edge(int axis, const Vec3& direction) const {
    return edges_[axis][quadrant(axis, direction)];
  }

 private:
  static int quadrant(int axis, const Vec3& direction) {
    return (direction[(axis + 1) % 3] < 0 ? 1 : 0) + (direction[(axis + 2) % 3] < 0 ? 2 : 0);
  }

  std::array<std::array<uint32_t, 2>, 3> faces_{};
  std::array<std::array<uint32_t, 4>, 3> edges_{};
};

const BoxFeatures& features() {
  static const BoxFeatures all;
  return all;
}

/// Each coordinate takes the value of the next.
Vec3 rolled(const Vec3& vector) {
  return {vector.y, vector.z, vector.x};
}

}  // namespace

Axis best_box_face(const Vec3& half_extents, const Polyhedron& other) {
  const Mat3 spread(abs(other.axes[0]), abs(other.axes[1]), abs(other.axes[2]));
  const Vec3 gaps = abs(other.position) - half_extents - spread * other.geometry.half_extents;
  const int axis = greatest_axis(gaps);
  return {gaps[axis], features().face(axis, other.position)};
}

Axis best_box_edges(const Vec3& half_extents, const Polyhedron& other) {
  // Each vector holds one edge of `other` crossed with each of the three axes.
  std::array<Vec3, 3> squares;
  Vec3 bests;
  const Vec3& reach = other.geometry.half_extents;
  for (int edge = 0; edge < 3; ++edge) {
    const int next = (edge + 1) % 3;
    const int last = (edge + 2) % 3;
    const Vec3 first = rolled(other.axes[edge]);
    const Vec3 second = rolled(first);
    const Vec3 gaps =
        abs(cross(other.axes[edge], other.position)) -
        (rolled(half_extents) * abs(second) + rolled(rolled(half_extents)) * abs(first)) -
        (reach[next] * abs(other.axes[last]) + reach[last] * abs(other.axes[next]));
    // Signed squares keep the order and need no root. Parallel edges give no axis.
    const Vec3 sines = first * first + second * second;
    squares[edge] = gaps * abs(gaps) / max(sines, 1e-6F) - max(1e-6F - sines, 0.0F) * 1e36F;
    bests[edge] = std::max({squares[edge].x, squares[edge].y, squares[edge].z});
  }
  const int edge = greatest_axis(bests);
  const int axis = greatest_axis(squares[edge]);
  const Vec3 across = cross(Mat3(1)[axis], other.axes[edge]);
  const Vec3 normal = across * std::copysign(1.0F, dot(across, other.position));
  return {std::copysign(std::sqrt(std::abs(bests[edge])), bests[edge]),
          features().edge(axis, normal), features().edge(edge, -normal * other.axes)};
}

}  // namespace apsis::physics
