// The separating-axis test, then clipping. See Gregorius, "The Separating Axis Test between Convex
// Polyhedra", GDC 2013.

#include <limits>
#include <vector>

#include "physics/collide/collide.h"
#include "physics/collide/segments.h"

namespace apsis::physics {
namespace {

constexpr float lowest = -std::numeric_limits<float>::infinity();

/// A polyhedron as another sees it.
struct Placed {
  Vec3 vertex(uint32_t index) const { return position + axes * hull.vertices[index]; }
  Vec3 normal(uint32_t face) const { return axes * hull.faces[face].normal; }

  /// The height of its lowest vertex above `face` of the other.
  float height_above(const Hull::Face& face) const {
    const Vec3 up = face.normal * axes;
    return dot(face.normal, position) - face.offset + dot(up, hull.vertices[hull.support(-up)]);
  }

  const Hull& hull;
  float inner_radius;
  Mat3 axes;
  Vec3 position;
};

struct Axis {
  float separation = lowest;
  uint32_t on_a = 0;
  uint32_t on_b = 0;
};

/// The face of `hull` that `other` is farthest above, if that is more than `to_beat`.
Axis best_face(const Hull& hull, const Placed& other, float to_beat) {
  // `other` reaches at least as low as the sphere inside it, which rules most faces out.
  const auto upper_bound = [&](const Hull::Face& face) {
    return dot(face.normal, other.position) - face.offset - other.inner_radius;
  };
  const auto likely = static_cast<uint32_t>(std::ranges::max_element(hull.faces, {}, upper_bound) -
                                            hull.faces.begin());
  Axis best{other.height_above(hull.faces[likely]), likely};
  for (uint32_t face = 0; face < hull.faces.size(); ++face) {
    if (face != likely && upper_bound(hull.faces[face]) > std::max(best.separation, to_beat)) {
      if (const float height = other.height_above(hull.faces[face]); height > best.separation) {
        best = {height, face};
      }
    }
  }
  return best;
}

struct Ridge {
  Vec3 tail;
  Vec3 along;
  Vec3 left;
  Vec3 right;
  uint32_t edge;
};

Ridge ridge_of(const Hull& hull, uint32_t index) {
  const Hull::Edge& edge = hull.edges[index];
  return {hull.vertices[edge.tail], hull.vertices[edge.head] - hull.vertices[edge.tail],
          hull.faces[edge.left].normal, hull.faces[edge.right].normal, index};
}

Ridge placed(const Ridge& ridge, const Placed& place) {
  return {place.position + place.axes * ridge.tail, place.axes * ridge.along,
          place.axes * ridge.left, place.axes * ridge.right, ridge.edge};
}

/// The edges of `hull` that have a normal along which the sphere inside `other` is more than
/// `to_beat` away.
void find_likely_ridges(const Hull& hull, const Placed& other, float to_beat,
                        std::vector<Ridge>& ridges) {
  ridges.clear();
  const float needed = to_beat + other.inner_radius;
  for (uint32_t edge = 0; edge < hull.edges.size(); ++edge) {
    const Ridge ridge = ridge_of(hull, edge);
    const Vec3 towards = other.position - ridge.tail;
    const float left = dot(ridge.left, towards);
    const float right = dot(ridge.right, towards);
    const float cosine = dot(ridge.left, ridge.right);
    const bool is_between = left > cosine * right && right > cosine * left;
    if (std::max(left, right) > needed ||
        (is_between && length(cross(towards, ridge.along)) > needed * length(ridge.along))) {
      ridges.push_back(ridge);
    }
  }
}

/// The normal from `a` to `b`, or zero if they are not the two shapes' nearest edges along it.
Vec3 normal_between(const Ridge& a, const Ridge& b) {
  const float b_left = dot(b.left, a.along);
  const float a_right = dot(a.right, b.along);
  if (b_left * dot(b.right, a.along) >= 0 || a_right * dot(a.left, b.along) >= 0 ||
      b_left * a_right >= 0) {
    return Vec3(0);
  }
  const Vec3 normal = cross(a.along, b.along);
  const float squared = length_squared(normal);
  if (squared < 1e-6F * length_squared(a.along) * length_squared(b.along)) {
    return Vec3(0);
  }
  return normal * ((a_right < 0 ? 1.0F : -1.0F) / std::sqrt(squared));
}

Axis best_edges(const Placed& a_in_b, const Placed& b_in_a, float to_beat) {
  thread_local std::vector<Ridge> of_a;
  thread_local std::vector<Ridge> of_b;
  Axis best;
  find_likely_ridges(a_in_b.hull, b_in_a, to_beat, of_a);
  if (of_a.empty()) {
    return best;
  }
  find_likely_ridges(b_in_a.hull, a_in_b, to_beat, of_b);
  for (const Ridge& local : of_b) {
    const Ridge b = placed(local, b_in_a);
    for (const Ridge& a : of_a) {
      const Vec3 normal = normal_between(a, b);
      if (normal != Vec3(0) && dot(normal, b.tail - a.tail) > best.separation) {
        best = {dot(normal, b.tail - a.tail), a.edge, b.edge};
      }
    }
  }
  return best;
}

/// Clipping adds at most one corner for each side of the other face.
using Polygon = std::array<Vec3, size_t{2} * Hull::most_face_corners>;

/// Keeps what lies within a side. Gives 0 if that is no deeper than `graze`.
size_t clip(const Polygon& polygon, size_t count, const Vec3& origin, const Vec3& inwards,
            float graze, Polygon& kept) {
  size_t kept_count = 0;
  Vec3 tail = polygon[count - 1];
  float tail_depth = dot(inwards, tail - origin);
  float deepest = tail_depth;
  for (size_t index = 0; index < count && kept_count + 2 <= kept.size(); ++index) {
    const Vec3 head = polygon[index];
    const float head_depth = dot(inwards, head - origin);
    if ((tail_depth < 0) != (head_depth < 0)) {
      kept[kept_count++] = tail + (head - tail) * (tail_depth / (tail_depth - head_depth));
    }
    if (head_depth >= 0) {
      kept[kept_count++] = head;
    }
    deepest = std::max(deepest, head_depth);
    tail = head;
    tail_depth = head_depth;
  }
  return deepest > 0 && deepest * deepest > graze * graze * length_squared(inwards) ? kept_count
                                                                                    : 0;
}

/// The face of `other` that holds its lowest vertex and best faces `normal`.
const Hull::Face& incident_face(const Placed& other, const Vec3& normal) {
  const Vec3 down = -normal * other.axes;
  const uint32_t vertex = other.hull.support(down);
  const Hull::Face* best = other.hull.faces.data();
  float best_facing = lowest;
  for (const Hull::Edge& edge : other.hull.edges) {
    if (edge.tail == vertex || edge.head == vertex) {
      const Hull::Face& face = other.hull.faces[edge.tail == vertex ? edge.left : edge.right];
      if (const float facing = dot(face.normal, down); facing > best_facing) {
        best_facing = facing;
        best = &face;
      }
    }
  }
  return *best;
}

Manifold face_contact(const Hull& hull, const Placed& other, const Axis& axis, float margin,
                      float graze) {
  const Hull::Face& face = hull.faces[axis.on_a];
  Manifold manifold{.normal = face.normal, .separation = axis.separation};
  if (axis.separation > margin) {
    return manifold;
  }
  std::array<Polygon, 2> polygons;
  size_t current = 0;
  size_t count = 0;
  for (const uint16_t corner : other.hull.corners_of(incident_face(other, face.normal))) {
    polygons[current][count++] = other.vertex(corner);
  }
  Vec3 tail = hull.vertices[hull.corners_of(face).back()];
  for (const uint16_t corner : hull.corners_of(face)) {
    const Vec3 inwards = cross(face.normal, hull.vertices[corner] - tail);
    count = clip(polygons[current], count, tail, inwards, axis.separation < -graze ? 0 : graze,
                 polygons[1 - current]);
    if (count == 0) {
      break;
    }
    current = 1 - current;
    tail = hull.vertices[corner];
  }
  std::array<Manifold::Point, std::tuple_size_v<Polygon>> candidates;
  for (size_t index = 0; index < count; ++index) {
    const float height = dot(face.normal, polygons[current][index]) - face.offset;
    candidates[index] = {polygons[current][index] - face.normal * height, height};
  }
  manifold.add_best(std::span(candidates).first(count), margin);
  if (manifold.count == 0 && axis.separation < -graze) {
    // The deepest corner is just beside the face.
    const Vec3 corner = other.vertex(other.hull.support(-face.normal * other.axes));
    manifold.add({corner - face.normal * axis.separation, axis.separation});
  }
  return manifold;
}

Manifold edge_contact(const Placed& a_in_b, const Placed& b_in_a, uint32_t on_a, uint32_t on_b,
                      float margin) {
  const Ridge a = ridge_of(a_in_b.hull, on_a);
  const Ridge b = placed(ridge_of(b_in_a.hull, on_b), b_in_a);
  const Vec3 normal = normal_between(a, b);
  Manifold manifold{.normal = normal,
                    .separation = normal == Vec3(0) ? lowest : dot(normal, b.tail - a.tail)};
  if (manifold.separation <= margin) {
    manifold.add({Segment{a.tail, a.tail + a.along}.nearest(Segment{b.tail, b.tail + b.along}),
                  manifold.separation});
  }
  return manifold;
}

/// The separation along the axis that was best before, with no points.
Manifold try_axis(const Placed& a_in_b, const Placed& b_in_a, const SeparatingAxis& axis) {
  switch (axis.kind) {
    case SeparatingAxis::Kind::face_of_a:
      return {.normal = a_in_b.hull.faces[axis.on_a].normal,
              .separation = b_in_a.height_above(a_in_b.hull.faces[axis.on_a])};
    case SeparatingAxis::Kind::face_of_b:
      return {.normal = -b_in_a.normal(axis.on_b),
              .separation = a_in_b.height_above(b_in_a.hull.faces[axis.on_b])};
    case SeparatingAxis::Kind::edges:
      return edge_contact(a_in_b, b_in_a, axis.on_a, axis.on_b, lowest);
    case SeparatingAxis::Kind::none:
      break;
  }
  return {.separation = lowest};
}

}  // namespace

Manifold collide_polyhedra(const Geometry& a, const Geometry& b, const LocalPose& pose,
                           float margin, SeparatingAxis& axis) {
  const Mat3 axes = mat3_cast(pose.rotation);
  const Placed b_in_a{b.hull, b.inner_radius, axes, pose.position};
  const Placed a_in_b{a.hull, a.inner_radius, transpose(axes), -pose.position * axes};
  if (const Manifold apart = try_axis(a_in_b, b_in_a, axis); apart.separation > margin) {
    return apart;
  }

  // Faces that overlap by less than this slide past each other, so that a crate does not catch on
  // the seam between two floor tiles.
  const float graze = std::min(0.002F, 0.02F * std::min(a.inner_radius, b.inner_radius));
  // A later axis must win by this much, so that rounding cannot flip between equal ones.
  const float preference = graze / 8;

  const Axis face_a = best_face(a.hull, b_in_a, lowest);
  const Axis face_b = face_a.separation > margin
                          ? Axis{}
                          : best_face(b.hull, a_in_b, face_a.separation + preference);
  const bool is_on_b = face_b.separation > face_a.separation + preference;
  const float to_beat = (is_on_b ? face_b : face_a).separation + preference;
  const Axis edges = to_beat > margin + preference ? Axis{} : best_edges(a_in_b, b_in_a, to_beat);

  if (edges.separation > to_beat) {
    axis = {SeparatingAxis::Kind::edges, static_cast<uint16_t>(edges.on_a),
            static_cast<uint16_t>(edges.on_b)};
    return edge_contact(a_in_b, b_in_a, edges.on_a, edges.on_b, margin);
  }
  if (is_on_b) {
    axis = {SeparatingAxis::Kind::face_of_b, 0, static_cast<uint16_t>(face_b.on_a)};
    return face_contact(b.hull, a_in_b, face_b, margin, graze)
        .flipped({a_in_b.position, conjugate(pose.rotation)});
  }
  axis = {SeparatingAxis::Kind::face_of_a, static_cast<uint16_t>(face_a.on_a), 0};
  return face_contact(a.hull, b_in_a, face_a, margin, graze);
}

}  // namespace apsis::physics
