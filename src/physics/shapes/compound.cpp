#include "physics/shapes/compound.h"

#include <algorithm>

#include "base/hash.h"
#include "physics/shapes/checks.h"
#include "physics/shapes/definitions.h"
#include "physics/shapes/mass.h"
#include "physics/shapes/part_tree.h"

namespace apsis::physics {
namespace {

using Piece = Compound::Piece;

Result<> check(const Part& part) {
  if (!part.shape) {
    return failure("it has no shape");
  }
  if (!std::isnormal(dot(part.pose.rotation, part.pose.rotation))) {
    return failure("its rotation must be finite and not zero");
  }
  return check_points("it", std::span(&part.pose.position, 1)).and_then([&] {
    return check_material(part.material.value_or(Material{}));
  });
}

/// In the coordinates that the parts are given in.
Result<std::vector<Piece>> pieces_of(std::span<const Part> parts) {
  std::vector<Piece> pieces;
  for (uint32_t index = 0; index < parts.size(); ++index) {
    const Part& part = parts[index];
    if (const auto checked = check(part); !checked) {
      return failure("part {} of the compound: {}", index, checked.error().message);
    }
    const Geometry& geometry = part.shape.geometry();
    const Pose pose = to_doubles(part.pose).to_outer(to_doubles(geometry.principal));
    if (geometry.compound) {
      for (const Piece& inner : geometry.compound->pieces) {
        pieces.push_back({inner.shape, pose.to_outer(inner.pose),
                          inner.material ? inner.material : part.material, index});
      }
    } else {
      pieces.push_back({part.shape, pose, part.material, index});
    }
    if (pieces.size() > most_parts) {
      return failure("a compound may have at most {} parts, counting those of its parts",
                     most_parts);
    }
  }
  if (pieces.empty()) {
    return failure("a compound needs at least one part");
  }
  return pieces;
}

/// Grows the extents of `whole` to hold `piece`, and gives the piece's box.
Bounds enclose(Geometry& whole, const Piece& piece) {
  const Geometry& geometry = piece.shape.geometry();
  Bounds bounds;
  float reach = 0;
  for (const Vec3& vertex : geometry.hull.vertices) {
    const DVec3 point = piece.pose.to_outer(DVec3(vertex));
    bounds = bounds.merged(Bounds::around(point, Vec3(0)));
    reach = std::max(reach, static_cast<float>(length(point)));
  }
  if (!geometry.is_polyhedron()) {
    bounds = bounds_of(geometry, piece.pose);
    reach = length(Vec3(piece.pose.position)) + geometry.core_radius + geometry.radius;
  }
  whole.half_extents = max(whole.half_extents, max(-bounds.low, bounds.high));
  whole.core_radius = std::max(whole.core_radius, reach);
  return bounds;
}

Geometry compound_geometry(std::vector<Piece> pieces) {
  Geometry whole{.kind = ShapeKind::compound};
  const DVec3 origin = pieces[0].pose.position;
  Moments moments;
  double thickness = 0;
  for (const Piece& piece : pieces) {
    const Geometry& geometry = piece.shape.geometry();
    moments.add_solid(geometry.volume, DVec3(geometry.unit_inertia),
                      {piece.pose.position - origin, piece.pose.rotation});
    thickness += double{geometry.volume} * geometry.inner_radius;
    whole.is_curved = whole.is_curved || geometry.is_curved;
  }
  set_mass(whole, moments, origin);
  whole.inner_radius = static_cast<float>(thickness / moments.volume);

  std::vector<Bounds> boxes;
  Hasher hasher;
  for (Piece& piece : pieces) {
    piece.pose = to_doubles(whole.principal).to_local(piece.pose);
    boxes.push_back(enclose(whole, piece));
    hasher.add(piece.shape.hash(), piece.pose, piece.part, piece.material.has_value(),
               piece.material.value_or(Material{}));
  }
  whole.compound =
      std::make_shared<const Compound>(Compound{std::move(pieces), tree_of(boxes), hasher.value()});
  return whole;
}

}  // namespace

Result<Shape> Shape::compound(std::span<const Part> parts) {
  return pieces_of(parts).map(
      [](std::vector<Piece>&& pieces) { return Shape(compound_geometry(std::move(pieces))); });
}

}  // namespace apsis::physics
