#include <limits>

#include "physics/collide/collide.h"
#include "physics/collide/distance.h"
#include "physics/collide/segments.h"

namespace apsis::physics {
namespace {

/// A capsule lies along a face or another capsule, on two points, within this sine of an angle.
constexpr float lying_sine = 0.05F;

Segment core_of(const Geometry& round, const LocalPose& pose) {
  const Vec3 half = pose.rotation * round.half_extents;
  return {pose.position - half, pose.position + half};
}

Manifold single_point(const Vec3& on_a, const Vec3& normal, float separation, float margin) {
  Manifold manifold{.normal = normal, .separation = separation};
  if (separation <= margin) {
    manifold.add({on_a, separation});
  }
  return manifold;
}

/// Cuts `segment` to where `dot(normal, point) <= offset`; false if nothing is left.
bool clip(Segment& segment, const Vec3& normal, float offset) {
  const float tail = dot(normal, segment.tail) - offset;
  const float head = dot(normal, segment.head) - offset;
  if ((tail > 0) != (head > 0)) {
    (tail > 0 ? segment.tail : segment.head) = segment.at(tail / (tail - head));
  }
  return tail <= 0 || head <= 0;
}

/// Makes the ends of `core` the points, where they bear out the separation that is known.
template <typename PointUnder>
void rest_on_ends(Manifold& manifold, const Vec3& normal, const Segment& core, float radius,
                  float margin, PointUnder point_under) {
  std::array ends{point_under(core.tail), point_under(core.head)};
  const float separation = std::min(ends[0].separation, ends[1].separation);
  if (separation <= std::min(manifold.separation + 0.01F * radius, margin) &&
      length(core.along()) > 0.01F * radius) {
    manifold.normal = normal;
    manifold.count = 0;
    manifold.add_best(ends, margin);
  }
}

void rest_on_face(Manifold& manifold, const Hull& hull, Segment core, float radius, float margin) {
  const Hull::Face& face = *std::ranges::max_element(
      hull.faces, {}, [&](const Hull::Face& each) { return dot(each.normal, manifold.normal); });
  if (length_squared(face.normal - manifold.normal) > lying_sine * lying_sine) {
    return;
  }
  Vec3 tail = hull.vertices[hull.corners_of(face).back()];
  for (const uint16_t corner : hull.corners_of(face)) {
    const Vec3 outwards = cross(hull.vertices[corner] - tail, face.normal);
    if (!clip(core, outwards, dot(outwards, tail))) {
      return;
    }
    tail = hull.vertices[corner];
  }
  rest_on_ends(manifold, face.normal, core, radius, margin, [&](const Vec3& end) {
    const float height = dot(face.normal, end) - face.offset;
    return Manifold::Point{end - face.normal * height, height - radius};
  });
}

/// The shortest way out for a core that has entered the hull.
Manifold push_out(const Hull& hull, const Segment& core, float radius) {
  float best = -std::numeric_limits<float>::infinity();
  Vec3 normal(0, 1, 0);
  Vec3 on_a = core.tail;
  for (const Hull::Face& face : hull.faces) {
    const Vec3 end = dot(face.normal, core.along()) > 0 ? core.tail : core.head;
    if (const float height = dot(face.normal, end) - face.offset; height > best) {
      best = height;
      normal = face.normal;
      on_a = end - normal * height;
    }
  }
  for (const Hull::Edge& edge : hull.edges) {
    const Vec3& left = hull.faces[edge.left].normal;
    const Vec3& right = hull.faces[edge.right].normal;
    const float left_slope = dot(left, core.along());
    const float right_slope = dot(right, core.along());
    if (left_slope * right_slope < 0) {
      const Vec3 axis = normalize(left * std::abs(right_slope) + right * std::abs(left_slope));
      const Segment side{hull.vertices[edge.tail], hull.vertices[edge.head]};
      if (const float height = dot(axis, core.tail - side.tail); height > best) {
        best = height;
        normal = axis;
        on_a = side.nearest(core);
      }
    }
  }
  return single_point(on_a, normal, best - radius, std::numeric_limits<float>::infinity());
}

}  // namespace

Manifold collide_round_shapes(const Geometry& a, const Geometry& b, const LocalPose& pose,
                              float margin) {
  const Segment core_a{-a.half_extents, a.half_extents};
  Segment core_b = core_of(b, pose);
  const Vec3 near_a = core_a.nearest(core_b);
  const Vec3 gap = core_b.nearest(near_a) - near_a;
  const Vec3 across = cross(core_a.along(), core_b.along());
  const float distance = length(gap);
  const Vec3 normal =
      distance > 1e-5F * a.radius ? gap / distance : direction_or(across, Vec3(1, 0, 0));
  Manifold manifold =
      single_point(near_a + normal * a.radius, normal, distance - a.radius - b.radius, margin);

  const float lengths = 4 * a.half_extents.y * b.half_extents.y;
  if (manifold.count > 0 && length(across) < lying_sine * lengths &&
      clip(core_b, Vec3(0, 1, 0), a.half_extents.y) &&
      clip(core_b, Vec3(0, -1, 0), a.half_extents.y)) {
    rest_on_ends(manifold, normal, core_b, b.radius, margin, [&](const Vec3& end) {
      const Vec3 near = core_a.nearest(end);
      return Manifold::Point{near + normal * a.radius, length(end - near) - a.radius - b.radius};
    });
  }
  return manifold;
}

Manifold collide_polyhedron_with_round(const Geometry& a, const Geometry& b, const LocalPose& pose,
                                       float margin) {
  const Segment core = core_of(b, pose);
  const CoreDistance gap = a.kind == ShapeKind::box
                               ? segment_distance(DVec3(a.half_extents), DVec3(pose.position),
                                                  DVec3(pose.rotation * b.half_extents))
                               : core_distance(a, b, {DVec3(pose.position), DQuat(pose.rotation)});
  Manifold manifold = gap.distance > 1e-4F * b.radius
                          ? single_point(Vec3(gap.on_a), Vec3(gap.normal),
                                         static_cast<float>(gap.distance - b.radius), margin)
                          : push_out(a.hull, core, b.radius);
  if (manifold.count > 0 && b.kind == ShapeKind::capsule) {
    rest_on_face(manifold, a.hull, core, b.radius, margin);
  }
  return manifold;
}

}  // namespace apsis::physics
