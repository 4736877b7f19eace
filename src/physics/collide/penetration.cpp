// See van den Bergen, "Proximity Queries and Penetration Depth Computation on 3D Game Objects",
// GDC 2001.

#include "physics/collide/penetration.h"

#include <algorithm>
#include <limits>
#include <vector>

namespace apsis::physics {
namespace {

/// A point of A minus a point of B.
struct Vertex {
  DVec3 difference;
  DVec3 on_a;
};

struct Face {
  std::array<uint32_t, 3> corners;
  DVec3 normal;

  /// Of its plane from the origin; negative if the origin is outside it.
  double offset;
};

/// A polyhedron inside the set of all differences, which grows where it is nearest the origin.
class Polytope {
 public:
  /// The corners must have a positive volume in this order.
  void reset(const std::array<Vertex, 4>& corners) {
    vertices_.assign(corners.begin(), corners.end());
    faces_.clear();
    add_face(0, 2, 1);
    add_face(0, 1, 3);
    add_face(1, 2, 3);
    add_face(2, 0, 3);
  }

  const Face& nearest() const { return *std::ranges::min_element(faces_, {}, &Face::offset); }

  /// Replaces the faces that `vertex` is more than `tolerance` above. False if it is worn out.
  bool grow(const Vertex& vertex, double tolerance) {
    horizon_.clear();
    for (size_t index = faces_.size(); index-- > 0;) {
      if (dot(faces_[index].normal, vertex.difference) > faces_[index].offset + tolerance) {
        const auto [a, b, c] = faces_[index].corners;
        toggle(a, b);
        toggle(b, c);
        toggle(c, a);
        faces_[index] = faces_.back();
        faces_.pop_back();
      }
    }
    const auto apex = static_cast<uint32_t>(vertices_.size());
    vertices_.push_back(vertex);
    return !horizon_.empty() && std::ranges::all_of(horizon_, [&](const Side& side) {
      return add_face(side.first, side.second, apex);
    });
  }

  /// The point of A that gives the origin's projection on `face`, or one near it.
  DVec3 witness(const Face& face) const {
    DVec3 sum(0);
    double total = 0;
    for (size_t index = 0; index < 3; ++index) {
      const double weight = std::max(area_facing(face, index), 0.0);
      sum += vertices_[face.corners[index]].on_a * weight;
      total += weight;
    }
    return total > 0 ? sum / total : vertices_[face.corners[0]].on_a;
  }

  /// Of the faces in the plane of `face`, the one that best holds the origin's projection.
  const Face& holder(const Face& face) const {
    return *std::ranges::max_element(faces_, {}, [&](const Face& each) {
      return dot(each.normal, face.normal) < 1 - 1e-9
                 ? -std::numeric_limits<double>::infinity()
                 : std::min({area_facing(each, 0), area_facing(each, 1), area_facing(each, 2)});
    });
  }

 private:
  using Side = std::pair<uint32_t, uint32_t>;

  double area_facing(const Face& face, size_t corner) const {
    return dot(face.normal, cross(vertices_[face.corners[(corner + 1) % 3]].difference,
                                  vertices_[face.corners[(corner + 2) % 3]].difference));
  }

  bool add_face(uint32_t a, uint32_t b, uint32_t c) {
    const DVec3& first = vertices_[a].difference;
    const DVec3 normal = direction_or(
        cross(vertices_[b].difference - first, vertices_[c].difference - first) * 1e9, DVec3(0));
    faces_.push_back({{a, b, c}, normal, dot(normal, first)});
    return normal != DVec3(0);
  }

  void toggle(uint32_t tail, uint32_t head) {
    if (std::erase(horizon_, Side(head, tail)) == 0) {
      horizon_.emplace_back(tail, head);
    }
  }

  std::vector<Vertex> vertices_;
  std::vector<Face> faces_;
  std::vector<Side> horizon_;
};

}  // namespace

CoreDistance core_penetration(const Convex& a, const Convex& b) {
  constexpr int most_iterations = 96;
  const auto vertex_along = [&](const DVec3& direction) {
    const DVec3 on_a = a.support(direction);
    return Vertex{on_a - b.support(-direction), on_a};
  };
  const auto farther = [&](const DVec3& direction, const Vertex& from) {
    const Vertex one = vertex_along(direction);
    const Vertex other = vertex_along(-direction);
    return dot(one.difference + other.difference - 2.0 * from.difference, direction) >= 0 ? one
                                                                                          : other;
  };

  const DVec3 slant(0.48, 0.64, 0.6);
  Vertex first = vertex_along(slant);
  Vertex second = vertex_along(-slant);
  const DVec3 along = direction_or(second.difference - first.difference, slant);
  const DVec3 across = perpendicular(along);
  const auto off_line = [&](const Vertex& vertex) {
    return length_squared(cross(vertex.difference - first.difference, along));
  };
  const Vertex third = std::ranges::max(
      {farther(across, first), farther(cross(along, across), first)}, {}, off_line);
  const DVec3 up = direction_or(cross(along, third.difference - first.difference), across);
  const Vertex fourth = farther(up, first);
  const double height = dot(fourth.difference - first.difference, up);
  const double size = std::abs(height) + distance(first.difference, second.difference);
  if (std::abs(height) <= 1e-9 * size) {
    // The two lie in one plane, and have no depth across it.
    return {core_distance(a, b).on_a, up, 0};
  }
  if (height < 0) {
    std::swap(first, second);
  }

  static thread_local Polytope polytope;
  polytope.reset({first, second, third, fourth});
  const double tolerance = std::min(1e-6 * size, 1e-6) + 1e-9 * size;
  CoreDistance best{.distance = -std::numeric_limits<double>::infinity()};
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    const Face face = polytope.nearest();
    const Vertex vertex = vertex_along(face.normal);
    const double depth = dot(vertex.difference, face.normal);
    const bool is_done = depth - face.offset <= tolerance;
    if (is_done || -depth > best.distance) {
      best = {polytope.witness(is_done ? polytope.holder(face) : face), face.normal, -depth};
    }
    if (is_done || !polytope.grow(vertex, 1e-12 * size)) {
      break;
    }
  }
  return best;
}

}  // namespace apsis::physics
