#include "physics/collide/parts.h"

#include <algorithm>
#include <limits>

#include "physics/collide/triangles.h"
#include "physics/shapes/compound.h"

namespace apsis::physics {
namespace {

/// A shape or one of its pieces, in A's principal frame.
struct Placed {
  Placed piece(uint32_t index) const {
    const Compound::Piece& inner = geometry.compound->pieces[index];
    return {inner.shape.geometry(), pose.to_outer(inner.pose), inner.material_or(material)};
  }

  double outer_radius() const { return geometry.core_radius + geometry.radius; }

  const Geometry& geometry;
  Pose pose;
  const Material* material = nullptr;
};

/// A lower bound on the distance from a convex shape to a point in its principal frame.
double least_distance(const Geometry& geometry, const Vec3& point) {
  float height = length(max(abs(point) - geometry.half_extents, 0.0F)) - geometry.radius;
  if (geometry.kind == ShapeKind::hull) {
    for (const Hull::Face& face : geometry.hull.faces) {
      height = std::max(height, dot(face.normal, point) - face.offset);
    }
  }
  return height;
}

/// Takes two shapes apart into pairs of pieces, and gathers their meetings along a straight path.
/// Each function gives a lower bound on the distance at the start.
class Search {
 public:
  Search(const DVec3& path, double margin, std::vector<Meeting>& meetings)
      : path_(path), margin_(margin), distance_(length(path)), meetings_(meetings) {}

  double visit(const Placed& a, const Placed& b) {
    if (a.geometry.compound) {
      return visit_pieces(a, b, path_, [&](const Placed& piece) { return visit(piece, b); });
    }
    if (b.geometry.compound) {
      return visit_pieces(b, a, -path_, [&](const Placed& piece) { return visit(a, piece); });
    }
    if (a.geometry.mesh) {
      return visit_mesh(a, b, path_);
    }
    if (!b.geometry.mesh) {
      return visit_convex(a, b);
    }
    const size_t first = meetings_.size();
    const double bound = visit_mesh(b, a, -path_);
    for (Meeting& meeting : std::span(meetings_).subspan(first)) {
      meeting.on_b -=
          meeting.normal * meeting.separation + reject(path_, meeting.normal) * meeting.fraction;
      meeting.normal = -meeting.normal;
      meeting.normal_is_on_b = !meeting.normal_is_on_b;
      std::swap(meeting.material_a, meeting.material_b);
    }
    return bound;
  }

 private:
  /// How far round `other` to look, in the hope of a bound that lasts for some steps.
  double reach_round(const Placed& whole, const Placed& other) const {
    const double size = std::min(whole.outer_radius(), other.outer_radius());
    return margin_ + std::min(size + 4 * distance_, 4 * size);
  }

  /// `other` moves along `path`.
  template <typename Visit>
  double visit_pieces(const Placed& whole, const Placed& other, const DVec3& path,
                      const Visit& visit_piece) const {
    double bound = reach_round(whole, other);
    const Bounds bounds = bounds_of(other.geometry, whole.pose.to_local(other.pose));
    for_each_met(whole.geometry.compound->tree, bounds.grown(static_cast<float>(bound)),
                 conjugate(whole.pose.rotation) * path,
                 [&](uint32_t piece) { bound = std::min(bound, visit_piece(whole.piece(piece))); });
    return bound;
  }

  double visit_convex(const Placed& a, const Placed& b) {
    const DVec3 center = a.pose.to_local(b.pose.position);
    const double bound = least_distance(a.geometry, Vec3(center)) - b.outer_radius();
    if (bound > margin_ + distance_) {
      return bound;
    }
    const DQuat into_a = conjugate(a.pose.rotation);
    const Approach approach{to_floats({center, into_a * b.pose.rotation}), Vec3(into_a * path_),
                            static_cast<float>(margin_)};
    SeparatingAxis axis;
    const auto [manifold, fraction, first] = collide_swept(a.geometry, b.geometry, approach, axis);
    const DVec3 normal = a.pose.rotation * DVec3(manifold.normal);
    const DVec3 shift = path_ * double{fraction};
    for (const auto& [on_a, separation] : std::span(manifold.points).first(manifold.count)) {
      meetings_.push_back({a.pose.to_outer(DVec3(on_a)) + normal * double{separation} - shift,
                           normal, separation - dot(normal, shift), fraction, a.material,
                           b.material, manifold.normal_is_on_b});
    }
    return first.distance;
  }

  /// `other` is convex or a mesh, and moves along `path`.
  double visit_mesh(const Placed& surface, const Placed& other, const DVec3& path) {
    const TriangleMesh& mesh = *surface.geometry.mesh;
    const Pose frame = surface.pose.to_outer(mesh.pose());
    const Pose pose = frame.to_local(other.pose);
    const DVec3 local_path = conjugate(frame.rotation) * path;
    const size_t first = meetings_.size();
    double bound = 0;
    if (other.geometry.mesh) {
      bound = visit_meshes(mesh, surface.material, {other.geometry, pose, other.material},
                           local_path, reach_round(surface, other));
    } else {
      const Visitor visitor{Convex(other.geometry, pose),
                            local_path,
                            margin_,
                            other.geometry.inner_radius,
                            pose.position,
                            DVec3(0),
                            other.material};
      bound = collide_with_triangles(mesh, surface.material, visitor, meetings_);
      if (meetings_.size() == first) {
        bound = std::max(bound, clearance(mesh, visitor.convex, reach_round(surface, other)));
      }
    }
    for (Meeting& meeting : std::span(meetings_).subspan(first)) {
      meeting.on_b = frame.to_outer(meeting.on_b);
      meeting.normal = frame.rotation * meeting.normal;
    }
    return bound;
  }

  /// Each triangle of `other`, which is placed in the coordinates of `mesh`, visits it.
  double visit_meshes(const TriangleMesh& mesh, const Material* material, const Placed& other,
                      const DVec3& path, double reach) {
    const TriangleMesh& moving = *other.geometry.mesh;
    const Pose frame = other.pose.to_outer(moving.pose());
    // Two sheets that met with no thickness could not tell which side each belongs on.
    const double skin = moving.sheet_thickness() / 2;
    const auto clearance_of = [&](const Bounds& bounds, double limit) {
      const Geometry box{.kind = ShapeKind::box,
                         .half_extents = bounds.size() / 2.0F,
                         .core_radius = length(bounds.size()) / 2};
      const Pose pose{frame.to_outer(DVec3(bounds.center())), frame.rotation};
      return clearance(mesh, Convex(box, pose), limit + skin) - skin;
    };
    const double needed = margin_ + distance_;
    if (const double bound = clearance_of(moving.bounds(), reach + needed); bound > needed) {
      return bound;
    }
    double bound = margin_;
    const auto visit_triangle = [&](uint32_t index, const Triangle& triangle) {
      Visitor visitor{Convex(triangle, frame), path, margin_, other.geometry.inner_radius};
      visitor.convex.radius = skin;
      visitor.material = moving.material_or(index, other.material);
      const DVec3 center = visitor.convex.position;
      if (moving.is_solid()) {
        visitor.outwards = frame.rotation * direction_or(triangle.area_normal(), DVec3(0));
        visitor.inside = center - visitor.outwards * visitor.inner_radius;
      } else {
        visitor.inside = center + clamp_length(other.pose.position - center, 4 * skin);
      }
      bound = std::min(bound, collide_with_triangles(mesh, material, visitor, meetings_));
    };
    const Pose seen = frame.inverse();
    const Bounds near =
        Bounds::around(seen.to_outer(DVec3(mesh.bounds().center())),
                       turned_extents(Quat(seen.rotation), mesh.bounds().size() / 2.0F));
    for_each_met(moving.tree(), near.grown(static_cast<float>(margin_ + skin)),
                 seen.rotation * -path, [&](uint32_t leaf) {
                   if (clearance_of(moving.bounds_of_leaf(leaf), 1.01 * needed) <= needed) {
                     moving.for_each_in(leaf, visit_triangle);
                   }
                 });
    return bound;
  }

  DVec3 path_;
  double margin_;
  double distance_;
  std::vector<Meeting>& meetings_;
};

/// A fast B that is stopped by one surface slides along it, and may meet another in the same step.
/// This follows it round a few such corners.
void follow_slides(const Placed& a, const Placed& b, DVec3 path, double margin,
                   std::vector<Meeting>& meetings) {
  constexpr int most_slides = 3;
  const double harmless = b.geometry.inner_radius / 2;
  DVec3 offset(0);
  for (int slide = 0; slide < most_slides; ++slide) {
    double stop = 1;
    DVec3 normal(0);
    for (const Meeting& meeting : meetings) {
      const double height = std::max(meeting.separation + dot(meeting.normal, offset), 0.0);
      const double closing = -dot(meeting.normal, path);
      if (closing > height + harmless && height < stop * closing) {
        stop = height / closing;
        normal = meeting.normal;
      }
    }
    offset += path * stop;
    path = reject(path, normal) * (1 - stop);
    if (length(path) <= harmless) {
      return;
    }
    const size_t first = meetings.size();
    Search(path, margin, meetings)
        .visit(a, {b.geometry, {b.pose.position + offset, b.pose.rotation}});
    size_t kept = first;
    for (Meeting& meeting : std::span(meetings).subspan(first)) {
      meeting.on_b -= offset;
      meeting.separation -= dot(meeting.normal, offset);
      meeting.fraction = 0;
      meetings[kept] = meeting;
      kept += meeting.separation > 0 ? 1 : 0;
    }
    meetings.resize(kept);
  }
}

bool is_fast(const Geometry& b, const Approach& approach) {
  return length(approach.path) > b.inner_radius;
}

float find_patches(const Geometry& a, const Geometry& b, const Approach& approach,
                   std::vector<Patch>& patches) {
  static thread_local std::vector<Meeting> meetings;
  meetings.clear();
  const DVec3 path(approach.path);
  const Placed moving{b, to_doubles(approach.start)};
  const double bound = Search(path, approach.margin, meetings).visit({a}, moving);
  if (!meetings.empty() && is_fast(b, approach)) {
    follow_slides({a}, moving, path, approach.margin, meetings);
  }
  merge_meetings(meetings, path, patches);
  return static_cast<float>(bound);
}

}  // namespace

Clearance collide_parts(const Geometry& a, const Geometry& b, const Approach& approach,
                        SeparatingAxis& axis, std::vector<Patch>& patches) {
  if (a.is_convex() && b.is_convex()) {
    const SweptManifold found = collide_swept(a, b, approach, axis);
    if (found.manifold.count > 0) {
      patches.push_back({found.manifold, found.fraction});
    }
    return found.first;
  }
  const size_t before = patches.size();
  const float bound = find_patches(a, b, approach, patches);
  if (patches.size() > before && b.is_convex() && b.core_radius > 0 && is_fast(b, approach)) {
    // A hard blow on a corner can spin B so fast that its middle goes through a surface. A ball
    // inside it cannot be spun aside.
    const float radius = 0.9F * b.inner_radius;
    find_patches(a, {.radius = radius, .inner_radius = radius}, approach, patches);
  }
  return {bound};
}

}  // namespace apsis::physics
