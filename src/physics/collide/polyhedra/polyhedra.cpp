// The separating-axis test, then clipping. See Gregorius, "The Separating Axis Test between Convex
// Polyhedra", GDC 2013.

#include <algorithm>
#include <optional>

#include "physics/collide/collide.h"
#include "physics/collide/polyhedra/face_contact.h"

namespace apsis::physics {
namespace {

using Kind = SeparatingAxis::Kind;
using Ridge = HullTable::Ridge;

constexpr float lowest = -std::numeric_limits<float>::infinity();

/// How high the lowest vertex of `other` is above a face.
float height_above(const Hull::Face& face, const Polyhedron& other) {
  const Vec3 up = face.normal * other.axes;
  const Geometry& shape = other.geometry;
  const float depth = shape.kind == ShapeKind::box
                          ? dot(abs(up), shape.half_extents)
                          : -dot(up, shape.hull.vertices[farthest_vertex(shape, -up)]);
  return dot(face.normal, other.position) - face.offset - depth;
}

/// An edge of each shape, in A's frame.
class Crossing {
 public:
  Crossing(const Geometry& a, const Polyhedron& b, const SeparatingAxis& axis)
      : a_(a.table.ridges[axis.on_a]), b_(b.geometry.table.ridges[axis.on_b]) {
    b_.tail = b.to_outer(b_.tail);
    for (Vec3* const vector : {&b_.direction, &b_.left, &b_.right}) {
      *vector = b.axes * *vector;
    }
    const Vec3 across = cross(a_.direction, b_.direction);
    sine_ = std::copysign(std::max(length(across), 1e-6F), dot(b_.left, a_.direction));
    normal_ = across / sine_;
  }

  const Vec3& normal() const { return normal_; }
  float separation() const { return dot(normal_, b_.tail - a_.tail); }

  /// Whether each edge is the farthest part of its shape along the normal.
  bool is_axis() const {
    const float b_left = dot(b_.left, a_.direction);
    const float a_right = dot(a_.right, b_.direction);
    return std::max({b_left * dot(b_.right, a_.direction), b_left * a_right,
                     a_right * dot(a_.left, b_.direction)}) < 0 &&
           std::abs(sine_) > 1e-3F;
  }

  /// Whether they cross at least `room` from their ends, and no face lies nearly flat there.
  bool is_clean(float room) const {
    const float flattest = std::max({dot(normal_, a_.left), dot(normal_, a_.right),
                                     -dot(normal_, b_.left), -dot(normal_, b_.right)});
    const float on_a = along(b_);
    const float on_b = along(a_);
    return flattest < 0.9995F && std::min({on_a, a_.length - on_a, on_b, b_.length - on_b}) >= room;
  }

  Manifold contact(float margin) const {
    Manifold manifold{.normal = normal_, .separation = separation()};
    if (manifold.separation <= margin) {
      const Vec3 on_b = b_.tail + b_.direction * std::clamp(along(a_), 0.0F, b_.length);
      const float on_a = std::clamp(dot(on_b - a_.tail, a_.direction), 0.0F, a_.length);
      manifold.add({a_.tail + a_.direction * on_a, manifold.separation});
    }
    return manifold;
  }

 private:
  /// How far along one edge the `other` crosses it.
  float along(const Ridge& other) const {
    return dot(cross(b_.tail - a_.tail, other.direction), normal_) / sine_;
  }

  const Ridge& a_;
  Ridge b_;
  float sine_;
  Vec3 normal_;
};

class Polyhedra {
 public:
  Polyhedra(const Geometry& a, const Geometry& b, const LocalPose& pose, float margin)
      : b_{b, mat3_cast(pose.rotation), pose.position},
        a_{a, transpose(b_.axes), -pose.position * b_.axes},
        rotation_(pose.rotation),
        are_boxes_(a.kind == ShapeKind::box && b.kind == ShapeKind::box),
        margin_(margin),
        graze_(std::min(0.002F, 0.02F * std::min(a.inner_radius, b.inner_radius))),
        preference_(graze_ / 8) {}

  /// The answer, if the axis that was best before shows that it still is. If two shapes touch where
  /// an axis says that they do, no other axis can part them by more.
  std::optional<Manifold> try_again(const SeparatingAxis& axis) {
    if (axis.kind == Kind::edges) {
      const Crossing crossing(a_.geometry, b_, axis);
      known_ = crossing.is_axis() ? crossing.separation() : lowest;
      if (known_ > margin_ ||
          (known_ > lowest && crossing.is_clean(std::max(-2 * known_, -known_ / 2)))) {
        return crossing.contact(margin_);
      }
    } else if (axis.kind != Kind::none) {
      known_ = axis.kind == Kind::face_of_a ? height_above(a_.geometry.hull.faces[axis.on_a], b_)
                                            : height_above(b_.geometry.hull.faces[axis.on_b], a_);
      const Manifold manifold = on_face(axis, known_, graze_ + std::max(-2 * known_, 0.0F));
      const auto points = std::span(manifold.points).first(manifold.count);
      const float enough = known_ + preference_ + std::max(known_ / 8, 0.0F);
      if (known_ > margin_ || std::ranges::any_of(points, [&](const Manifold::Point& point) {
            return point.separation <= enough;
          })) {
        return manifold;
      }
    }
    return std::nullopt;
  }

  Manifold search(SeparatingAxis& axis) {
    // Rounding grows with the shapes' sizes.
    const float floor = known_ - 4 * preference_ - 1e-5F * length(b_.position);
    const Axis face_a = search_faces(a_.geometry, b_, floor);
    float best = face_a.separation;
    axis = {Kind::face_of_a, static_cast<uint16_t>(face_a.on_own), 0};
    if (best <= margin_) {
      const Axis face_b = search_faces(b_.geometry, a_, std::max(floor, best + preference_));
      if (face_b.separation > best + preference_) {
        best = face_b.separation;
        axis = {Kind::face_of_b, 0, static_cast<uint16_t>(face_b.on_own)};
      }
    }
    if (best <= margin_) {
      const Axis edges = are_boxes_ ? best_box_edges(a_.geometry.half_extents, b_)
                                    : best_edges(a_, b_, std::max(floor, best + preference_));
      if (edges.separation > best + preference_) {
        const SeparatingAxis pair{Kind::edges, static_cast<uint16_t>(edges.on_own),
                                  static_cast<uint16_t>(edges.on_other)};
        // Rounding can favour the edges of boxes that are nearly parallel.
        if (const Crossing crossing(a_.geometry, b_, pair);
            !are_boxes_ || (crossing.is_axis() && crossing.separation() > best)) {
          axis = pair;
          return crossing.contact(margin_);
        }
      }
    }
    if (best < floor) {
      // Rounding has hidden the axis that was known.
      known_ = lowest;
      return search(axis);
    }
    return deep_on_face(axis, best);
  }

 private:
  Axis search_faces(const Geometry& own, const Polyhedron& other, float to_beat) const {
    return are_boxes_ ? best_box_face(own.half_extents, other) : best_face(own, other, to_beat);
  }

  Manifold on_face(const SeparatingAxis& axis, float separation, float graze) const {
    if (axis.kind == Kind::face_of_a) {
      return separation > margin_
                 ? Manifold{a_.geometry.hull.faces[axis.on_a].normal, separation}
                 : face_contact(a_.geometry, axis.on_a, b_, separation, margin_, graze);
    }
    return separation > margin_
               ? Manifold{b_.axes * -b_.geometry.hull.faces[axis.on_b].normal, separation}
               : face_contact(b_.geometry, axis.on_b, a_, separation, margin_, graze)
                     .flipped({a_.position, conjugate(rotation_)});
  }

  /// Never leaves an overlap without a point.
  Manifold deep_on_face(const SeparatingAxis& axis, float separation) const {
    const bool is_deep = separation < -graze_;
    Manifold manifold = on_face(axis, separation, is_deep ? 0 : graze_);
    if (manifold.count == 0 && is_deep) {
      // The deepest corner is just beside the face.
      const Vec3& normal = manifold.normal;
      const auto corner = [](const Geometry& geometry, const Vec3& direction) {
        return geometry.hull.vertices[farthest_vertex(geometry, direction)];
      };
      manifold.add({axis.kind == Kind::face_of_b
                        ? corner(a_.geometry, normal)
                        : b_.to_outer(corner(b_.geometry, -normal * b_.axes)) - normal * separation,
                    separation});
    }
    return manifold;
  }

  /// B in A's frame, and A in B's.
  Polyhedron b_;
  Polyhedron a_;
  Quat rotation_;
  bool are_boxes_;
  float margin_;

  /// Faces that overlap by less than this slide past each other, so that a crate does not catch on
  /// the seam between two floor tiles.
  float graze_;

  /// A later axis must win by this much, so that rounding cannot flip between equal ones.
  float preference_;

  /// The separation along some axis.
  float known_ = lowest;
};

}  // namespace

Manifold collide_polyhedra(const Geometry& a, const Geometry& b, const LocalPose& pose,
                           float margin, SeparatingAxis& axis) {
  Polyhedra polyhedra(a, b, pose, margin);
  const std::optional<Manifold> known = polyhedra.try_again(axis);
  return known ? *known : polyhedra.search(axis);
}

}  // namespace apsis::physics
