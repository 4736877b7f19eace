#include "physics/shapes/shape.h"

#include <algorithm>

#include "base/hash.h"
#include "physics/shapes/checks.h"
#include "physics/shapes/compound.h"
#include "physics/shapes/geometry.h"
#include "physics/shapes/mass.h"
#include "physics/shapes/triangle_mesh.h"

namespace apsis::physics {
namespace {

Geometry round_geometry(ShapeKind kind, double radius, double half_height) {
  const double squared = radius * radius;
  const double ends = 4 * pi * squared * radius / 3;
  const double middle = 2 * pi * squared * half_height;
  const double along = ends * 0.4 * squared + middle * squared / 2;
  const double across = ends * (0.4 * squared + half_height * (half_height + 0.75 * radius)) +
                        middle * (squared / 4 + half_height * half_height / 3);
  return {.kind = kind,
          .radius = static_cast<float>(radius),
          .half_extents = Vec3(0, half_height, 0),
          .core_radius = static_cast<float>(half_height),
          .inner_radius = static_cast<float>(radius),
          .volume = static_cast<float>(ends + middle),
          .unit_inertia = Vec3(DVec3(across, along, across) / (ends + middle)),
          .is_curved = true};
}

Geometry cylinder_geometry(float radius, float half_height) {
  const float squared = radius * radius;
  const float across = squared / 4 + half_height * half_height / 3;
  return {.kind = ShapeKind::cylinder,
          .half_extents = Vec3(radius, half_height, radius),
          .core_radius = length(Vec2(radius, half_height)),
          .inner_radius = std::min(radius, half_height),
          .volume = static_cast<float>(2 * pi * squared * half_height),
          .unit_inertia = Vec3(across, squared / 2, across),
          .is_curved = true};
}

/// `hull` must be in its principal frame.
void set_hull(Geometry& geometry, Hull hull) {
  geometry.inner_radius = largest_extent;
  for (const Vec3& vertex : hull.vertices) {
    geometry.half_extents = max(geometry.half_extents, abs(vertex));
    geometry.core_radius = std::max(geometry.core_radius, length(vertex));
  }
  for (const Hull::Face& face : hull.faces) {
    geometry.inner_radius = std::min(geometry.inner_radius, face.offset);
  }
  geometry.table = HullTable(hull);
  geometry.hull = std::move(hull);
}

Geometry hull_geometry(Hull hull) {
  const DVec3 origin(hull.vertices[0]);
  Geometry geometry{.kind = ShapeKind::hull};
  set_mass(geometry, moments_of(hull, origin), origin);
  const Pose frame = to_doubles(geometry.principal);
  for (Vec3& vertex : hull.vertices) {
    vertex = Vec3(frame.to_local(DVec3(vertex)));
  }
  for (Hull::Face& face : hull.faces) {
    face.normal = Vec3(conjugate(frame.rotation) * DVec3(face.normal));
    face.offset = dot(face.normal, hull.vertices[hull.support(face.normal)]);
  }
  set_hull(geometry, std::move(hull));
  return geometry;
}

/// `point` is in the principal frame.
bool holds(const Geometry& geometry, const Vec3& point) {
  switch (geometry.kind) {
    case ShapeKind::hull:
      return std::ranges::all_of(geometry.hull.faces, [&](const Hull::Face& face) {
        return dot(face.normal, point) <= face.offset;
      });
    case ShapeKind::cylinder:
      return std::abs(point.y) <= geometry.half_extents.y &&
             length(Vec2(point.x, point.z)) <= geometry.half_extents.x;
    case ShapeKind::compound:
      return std::ranges::any_of(geometry.compound->pieces, [&](const Compound::Piece& piece) {
        return holds(piece.shape.geometry(), Vec3(piece.pose.to_local(DVec3(point))));
      });
    case ShapeKind::mesh:
      return geometry.mesh->encloses(geometry.mesh->pose().to_local(DVec3(point)));
    default:
      return length(max(abs(point) - geometry.half_extents, 0.0F)) <= geometry.radius;
  }
}

}  // namespace

Shape::Shape(Geometry geometry) {
  Hasher hasher;
  hasher.add(geometry.kind, geometry.radius, geometry.half_extents, geometry.principal);
  hasher.add_array(geometry.hull.vertices);
  if (geometry.compound) {
    hasher.add(geometry.compound->hash);
  } else if (geometry.mesh) {
    hasher.add(geometry.mesh->hash());
  }
  geometry.hash = hasher.value();
  geometry_ = std::make_shared<const Geometry>(std::move(geometry));
}

Result<Shape> Shape::sphere(float radius) {
  return check_extent("a radius", radius).map([&] {
    return Shape(round_geometry(ShapeKind::sphere, radius, 0));
  });
}

Result<Shape> Shape::capsule(float radius, float half_height) {
  return check_extent("a radius", radius)
      .and_then([&] { return check_extent("a half height", half_height, 0); })
      .map([&] { return Shape(round_geometry(ShapeKind::capsule, radius, half_height)); });
}

Result<Shape> Shape::cylinder(float radius, float half_height) {
  return check_extent("a radius", radius)
      .and_then([&] { return check_extent("a half height", half_height); })
      .map([&] { return Shape(cylinder_geometry(radius, half_height)); });
}

Result<Shape> Shape::box(const Vec3& half_extents) {
  for (int axis = 0; axis < 3; ++axis) {
    if (const auto checked = check_extent("a half extent", half_extents[axis]); !checked) {
      return failure(checked.error());
    }
  }
  Geometry geometry{.kind = ShapeKind::box};
  set_hull(geometry, make_box_hull(half_extents));
  const Vec3 squared = half_extents * half_extents;
  geometry.volume = 8 * half_extents.x * half_extents.y * half_extents.z;
  geometry.unit_inertia =
      Vec3(squared.y + squared.z, squared.x + squared.z, squared.x + squared.y) / 3.0F;
  return Shape(std::move(geometry));
}

Result<Shape> Shape::hull(std::span<const Vec3> points) {
  if (points.size() > most_hull_points) {
    return failure("a hull may have at most {} points, not {}", most_hull_points, points.size());
  }
  if (const auto checked = check_points("a hull's points", points); !checked) {
    return failure(checked.error());
  }
  return make_hull(points).map(hull_geometry).and_then([](Geometry&& geometry) {
    return check_extent("half a hull's thickness", geometry.inner_radius).map([&] {
      return Shape(std::move(geometry));
    });
  });
}

Shape Shape::placed(const LocalPose& pose) const {
  Geometry geometry = *geometry_;
  geometry.principal = to_floats(to_doubles(pose).to_outer(to_doubles(geometry.principal)));
  return Shape(std::move(geometry));
}

float Shape::volume() const {
  return geometry_ ? geometry_->volume : 0;
}

Vec3 Shape::center_of_mass() const {
  return geometry_ ? geometry_->principal.position : Vec3(0);
}

bool Shape::contains(const Vec3& point) const {
  return geometry_ && holds(*geometry_, geometry_->principal.to_local(point));
}

uint64_t Shape::hash() const {
  return geometry_ ? geometry_->hash : 0;
}

}  // namespace apsis::physics
