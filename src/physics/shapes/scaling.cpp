#include <algorithm>

#include "physics/shapes/checks.h"
#include "physics/shapes/compound.h"
#include "physics/shapes/triangle_mesh.h"

namespace apsis::physics {
namespace {

bool is_same(double a, double b) {
  return std::abs(a - b) <= 1e-5 * a;
}

/// What scaling does to a frame.
struct Stretch {
  Stretch(const Pose& frame, const Vec3& factors) : matrix(mat3_cast(frame.rotation)) {
    DMat3 axes(1);
    for (int axis = 0; axis < 3; ++axis) {
      matrix[axis] *= DVec3(factors);
      sizes[axis] = length(matrix[axis]);
      axes[axis] = matrix[axis] / sizes[axis];
    }
    is_square = std::max({std::abs(dot(axes[0], axes[1])), std::abs(dot(axes[1], axes[2])),
                          std::abs(dot(axes[2], axes[0]))}) < 1e-5;
    pose = to_floats({frame.position * DVec3(factors),
                      is_square ? normalize(quat_cast(axes)) : DQuat(no_rotation)});
    if (is_square) {
      matrix = DMat3(sizes.x, 0, 0, 0, sizes.y, 0, 0, 0, sizes.z);
    }
  }

  /// A point of the frame goes to `pose.to_outer(matrix * point)`.
  DMat3 matrix;
  LocalPose pose;

  /// Whether its axes stay at right angles. `matrix` is then diagonal.
  bool is_square;
  DVec3 sizes{0};
};

/// About the origin of `stretch.pose`.
Result<Shape> stretched_convex(const Geometry& geometry, const Stretch& stretch) {
  const Vec3 extents(DVec3(geometry.half_extents) * stretch.sizes);
  if (geometry.kind == ShapeKind::box && stretch.is_square) {
    return Shape::box(extents);
  }
  if (geometry.is_polyhedron()) {
    std::vector<Vec3> points = geometry.hull.vertices;
    for (Vec3& point : points) {
      point = Vec3(stretch.matrix * DVec3(point));
    }
    return Shape::hull(points);
  }
  const bool stays_round = stretch.is_square && is_same(stretch.sizes.x, stretch.sizes.z);
  if (geometry.kind == ShapeKind::cylinder) {
    return stays_round ? Shape::cylinder(extents.x, extents.y)
                       : failure("a cylinder must be scaled alike in all directions across it");
  }
  if (!stays_round || !is_same(stretch.sizes.x, stretch.sizes.y)) {
    return failure("a sphere or capsule must be scaled alike along all three axes");
  }
  const auto radius = static_cast<float>(geometry.radius * stretch.sizes.x);
  return geometry.kind == ShapeKind::sphere ? Shape::sphere(radius)
                                            : Shape::capsule(radius, extents.y);
}

Result<Shape> scaled_compound(const Geometry& geometry, const Vec3& factors) {
  // Pieces of one part are joined again, so that the parts keep their numbers.
  std::vector<std::vector<Part>> groups(geometry.compound->pieces.back().part + 1);
  for (const Compound::Piece& piece : geometry.compound->pieces) {
    const Pose pose = to_doubles(geometry.principal)
                          .to_outer(piece.pose)
                          .to_outer(to_doubles(piece.shape.geometry().principal).inverse());
    const Result<Shape> shape = piece.shape.placed(to_floats(pose)).scaled(factors);
    if (!shape) {
      return failure("part {} of the compound: {}", piece.part, shape.error().message);
    }
    groups[piece.part].push_back({*shape, {}, piece.material});
  }
  std::vector<Part> parts;
  parts.reserve(groups.size());
  for (const std::vector<Part>& group : groups) {
    parts.push_back(group.size() == 1 ? group[0] : Part{Shape::compound(group).value()});
  }
  return Shape::compound(parts);
}

}  // namespace

Result<Shape> Shape::scaled(const Vec3& factors) const {
  if (!is_finite(factors) || !all(greaterThan(factors, Vec3(0)))) {
    return failure("a scale must be finite and more than 0, not [{}, {}, {}]", factors.x, factors.y,
                   factors.z);
  }
  if (factors == Vec3(1)) {
    return *this;
  }
  const Geometry& own = geometry();
  if (own.compound) {
    return scaled_compound(own, factors);
  }
  const Pose principal = to_doubles(own.principal);
  const Stretch stretch(own.mesh ? principal.to_outer(own.mesh->pose()) : principal, factors);
  if (const auto checked = check_points("a scaled shape", std::span(&stretch.pose.position, 1));
      !checked) {
    return failure(checked.error());
  }
  if (!own.mesh) {
    return stretched_convex(own, stretch).map([&](const Shape& shape) {
      return shape.placed(stretch.pose);
    });
  }
  if (own.mesh->is_grid() && !stretch.is_square) {
    return failure("a height field can be stretched only along its own axes");
  }
  const auto [least, most] = std::minmax({factors.x, factors.y, factors.z});
  const Bounds& bounds = own.mesh->bounds();
  return check_extent("a scaled mesh's reach", most * length(max(-bounds.low, bounds.high)))
      .and_then([&, size = least * own.core_radius] {
        return check_extent("the size of a scaled mesh", size);
      })
      .map([&] {
        return Shape(TriangleMesh::geometry_of(own.mesh->stretched(stretch.matrix)))
            .placed(stretch.pose);
      });
}

}  // namespace apsis::physics
