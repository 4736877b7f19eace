#include "physics/shapes/shape.h"

#include <algorithm>
#include <string_view>

#include "base/hash.h"
#include "physics/shapes/geometry.h"
#include "physics/shapes/mass.h"

namespace apsis::physics {
namespace {

Result<> check_extent(std::string_view name, float value, float least = smallest_extent) {
  if (value >= least && value <= largest_extent) {
    return {};
  }
  return failure("{} must be from {} to {} m, not {}", name, least, largest_extent, value);
}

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
          .unit_inertia = Vec3(DVec3(across, along, across) / (ends + middle))};
}

/// `hull` must be in its principal frame.
Geometry polyhedron_geometry(ShapeKind kind, Hull hull) {
  Geometry geometry{.kind = kind, .inner_radius = largest_extent};
  for (const Vec3& vertex : hull.vertices) {
    geometry.half_extents = max(geometry.half_extents, abs(vertex));
    geometry.core_radius = std::max(geometry.core_radius, length(vertex));
  }
  for (const Hull::Face& face : hull.faces) {
    geometry.inner_radius = std::min(geometry.inner_radius, face.offset);
  }
  geometry.hull = std::move(hull);
  return geometry;
}

Geometry hull_geometry(Hull hull) {
  const DVec3 origin(hull.vertices[0]);
  const Moments moments = moments_of(hull, origin);
  const PrincipalInertia inertia = principal_inertia(moments);
  const LocalPose principal = to_floats({origin + inertia.frame.position, inertia.frame.rotation});
  const Pose frame = to_doubles(principal);
  for (Vec3& vertex : hull.vertices) {
    vertex = Vec3(frame.to_local(DVec3(vertex)));
  }
  for (Hull::Face& face : hull.faces) {
    face.normal = Vec3(conjugate(frame.rotation) * DVec3(face.normal));
    face.offset = dot(face.normal, hull.vertices[hull.support(face.normal)]);
  }
  Geometry geometry = polyhedron_geometry(ShapeKind::hull, std::move(hull));
  geometry.principal = principal;
  geometry.volume = static_cast<float>(moments.volume);
  geometry.unit_inertia = Vec3(inertia.unit_inertia);
  return geometry;
}

}  // namespace

Shape::Shape(Geometry geometry) {
  Hasher hasher;
  hasher.add(geometry.kind, geometry.radius, geometry.half_extents, geometry.principal);
  hasher.add_array(geometry.hull.vertices);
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

Result<Shape> Shape::box(const Vec3& half_extents) {
  for (int axis = 0; axis < 3; ++axis) {
    if (const auto checked = check_extent("a half extent", half_extents[axis]); !checked) {
      return failure(checked.error());
    }
  }
  Geometry geometry = polyhedron_geometry(ShapeKind::box, make_box_hull(half_extents));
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
  for (const Vec3& point : points) {
    if (!all(lessThanEqual(abs(point), Vec3(largest_extent)))) {
      return failure("a hull's points must be within {} m of its origin, not at [{}, {}, {}]",
                     largest_extent, point.x, point.y, point.z);
    }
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
  if (!geometry_) {
    return false;
  }
  const Vec3 local = geometry_->principal.to_local(point);
  if (geometry_->kind == ShapeKind::hull) {
    return std::ranges::all_of(geometry_->hull.faces, [&](const Hull::Face& face) {
      return dot(face.normal, local) <= face.offset;
    });
  }
  return length(max(abs(local) - geometry_->half_extents, 0.0F)) <= geometry_->radius;
}

uint64_t Shape::hash() const {
  return geometry_ ? geometry_->hash : 0;
}

}  // namespace apsis::physics
