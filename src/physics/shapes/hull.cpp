#include "physics/shapes/hull.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/handle.h"
#include "physics/shapes/triangulated_hull.h"

namespace apsis::physics {
namespace {

/// Triangles join a face when their corners are this near its plane, as a part of the hull's size.
constexpr double coplanar_tolerance = 2e-5;

using Corners = std::vector<uint32_t>;

/// The convex outline of `corners`, anticlockwise about `normal`, by Andrew's monotone chain.
Corners outline(Corners corners, std::span<const Vec3> points, const DVec3& normal) {
  const DVec3 u = perpendicular(normal);
  const DVec3 v = cross(normal, u);
  std::ranges::sort(corners, {}, [&](uint32_t corner) {
    return std::tuple(dot(DVec3(points[corner]), u), dot(DVec3(points[corner]), v), corner);
  });
  corners.erase(std::ranges::unique(corners).begin(), corners.end());

  const auto turns_left = [&](uint32_t first, uint32_t second, uint32_t third) {
    const DVec3 in = DVec3(points[second]) - DVec3(points[first]);
    const DVec3 out = DVec3(points[third]) - DVec3(points[second]);
    return dot(cross(in, out), normal) > 0;
  };
  Corners loop;
  for (int side = 0; side < 2; ++side) {
    const size_t kept = loop.size();
    for (const uint32_t corner : corners) {
      while (loop.size() >= kept + 2 && !turns_left(loop[loop.size() - 2], loop.back(), corner)) {
        loop.pop_back();
      }
      loop.push_back(corner);
    }
    loop.pop_back();
    std::ranges::reverse(corners);
  }
  return loop.size() >= 3 ? loop : corners;
}

/// Joins a triangulated hull's coplanar triangles into faces.
class FaceMerger {
 public:
  FaceMerger(std::span<const Vec3> points, TriangulatedHull source)
      : points_(points),
        source_(std::move(source)),
        face_of_(source_.triangles.size(), no_index),
        vertex_of_(points.size(), no_index) {}

  Hull merge() {
    // Large triangles have the most exact normals, so they found the faces.
    std::vector<uint32_t> order(source_.triangles.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](uint32_t triangle) {
      return std::pair(-length_squared(source_.triangles[triangle].area_normal), triangle);
    });
    for (const uint32_t triangle : order) {
      if (face_of_[triangle] == no_index) {
        add_face(triangle);
      }
    }
    add_edges();
    for (Hull::Face& face : hull_.faces) {
      face.offset = dot(face.normal, hull_.vertices[hull_.support(face.normal)]);
    }
    return std::move(hull_);
  }

 private:
  uint16_t vertex(uint32_t point) {
    if (vertex_of_[point] == no_index) {
      vertex_of_[point] = static_cast<uint32_t>(hull_.vertices.size());
      hull_.vertices.push_back(points_[point]);
    }
    return static_cast<uint16_t>(vertex_of_[point]);
  }

  /// Claims the triangles that lie in the plane of `seed` and connect to it; gives their corners.
  Corners claim_coplanar(uint32_t seed, const DVec3& normal) {
    const DVec3 origin(points_[source_.triangles[seed].corners[0]]);
    const auto is_in_plane = [&](uint32_t corner) {
      return std::abs(dot(DVec3(points_[corner]) - origin, normal)) <=
             coplanar_tolerance * source_.size;
    };
    Corners corners;
    face_of_[seed] = static_cast<uint32_t>(hull_.faces.size());
    for (std::vector pending{seed}; !pending.empty();) {
      const auto& triangle = source_.triangles[pending.back()];
      pending.pop_back();
      corners.insert(corners.end(), triangle.corners.begin(), triangle.corners.end());
      for (const uint32_t next : triangle.neighbours) {
        if (face_of_[next] == no_index && dot(source_.triangles[next].area_normal, normal) > 0 &&
            std::ranges::all_of(source_.triangles[next].corners, is_in_plane)) {
          face_of_[next] = face_of_[seed];
          pending.push_back(next);
        }
      }
    }
    return corners;
  }

  /// The grid tilts a triangle's normal slightly. The points themselves do not, unless the face is
  /// a sliver, whose normal then means nothing.
  DVec3 refined_normal(const Corners& loop, const DVec3& normal) const {
    const DVec3 first(points_[loop[0]]);
    DVec3 area(0);
    for (size_t index = 2; index < loop.size(); ++index) {
      area += cross(DVec3(points_[loop[index - 1]]) - first, DVec3(points_[loop[index]]) - first);
    }
    const DVec3 refined = direction_or(area, normal);
    return distance(refined, normal) < 1e-3 ? refined : normal;
  }

  void add_face(uint32_t seed) {
    const DVec3 normal = normalize(source_.triangles[seed].area_normal);
    const Corners loop = outline(claim_coplanar(seed, normal), points_, normal);
    const auto count = std::min(static_cast<uint32_t>(loop.size()), Hull::most_face_corners);
    hull_.faces.push_back({.normal = Vec3(refined_normal(loop, normal)),
                           .first_corner = static_cast<uint32_t>(hull_.corners.size()),
                           .corner_count = count});
    for (size_t index = 0; index < count; ++index) {
      hull_.corners.push_back(vertex(loop[index * loop.size() / count]));
    }
  }

  void add_edges() {
    for (uint32_t index = 0; index < source_.triangles.size(); ++index) {
      const auto& triangle = source_.triangles[index];
      for (size_t side = 0; side < 3; ++side) {
        const uint32_t left = face_of_[index];
        const uint32_t right = face_of_[triangle.neighbours[side]];
        if (left < right) {
          hull_.edges.push_back({vertex(triangle.corners[side]),
                                 vertex(triangle.corners[(side + 1) % 3]),
                                 static_cast<uint16_t>(left), static_cast<uint16_t>(right)});
        }
      }
    }
  }

  std::span<const Vec3> points_;
  TriangulatedHull source_;
  std::vector<uint32_t> face_of_;
  std::vector<uint32_t> vertex_of_;
  Hull hull_;
};

Hull make_unit_box() {
  std::vector<Vec3> corners;
  for (const float x : {-1.0F, 1.0F}) {
    for (const float y : {-1.0F, 1.0F}) {
      corners.emplace_back(x, y, -1);
      corners.emplace_back(x, y, 1);
    }
  }
  return make_hull(corners).value();
}

}  // namespace

Result<Hull> make_hull(std::span<const Vec3> points) {
  return triangulate_hull(points).map(
      [&](TriangulatedHull&& source) { return FaceMerger(points, std::move(source)).merge(); });
}

Hull make_box_hull(const Vec3& half_extents) {
  static const Hull unit_box = make_unit_box();
  Hull box = unit_box;
  for (Vec3& vertex : box.vertices) {
    vertex *= half_extents;
  }
  for (Hull::Face& face : box.faces) {
    face.offset = dot(abs(face.normal), half_extents);
  }
  return box;
}

}  // namespace apsis::physics
