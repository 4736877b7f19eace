#pragma once

#include <unordered_map>
#include <variant>
#include <vector>

#include "base/description_builder.h"
#include "physics/shapes/shape.h"

// To add a shape, describe it, give it `cook` and list it in `ShapeOr`.

namespace apsis::space {

/// The rules for a radius or half extent.
inline Rules extent_rules(double least = 1e-4) {
  return {.unit = "m", .least = least, .most = physics::largest_extent, .required = true};
}

struct Sphere {
  Result<physics::Shape> cook() const { return physics::Shape::sphere(radius); }

  float radius = 0.5F;
};

inline Type describe(Of<Sphere> /*type*/) {
  return Record<Sphere>("sphere", "A ball about the origin.")
      .field("radius", &Sphere::radius, "Half its width.", extent_rules());
}

struct Box {
  Result<physics::Shape> cook() const { return physics::Shape::box(half_extents); }

  Vec3 half_extents{0.5F};
};

inline Type describe(Of<Box> /*type*/) {
  return Record<Box>("box", "A box about the origin.")
      .field("half_extents", &Box::half_extents, "Half its size along each axis.", extent_rules());
}

struct Capsule {
  Result<physics::Shape> cook() const { return physics::Shape::capsule(radius, half_height); }

  float radius = 0.5F;
  float half_height = 0.5F;
};

inline Type describe(Of<Capsule> /*type*/) {
  return Record<Capsule>("capsule", "A cylinder with round ends, along y.")
      .field("radius", &Capsule::radius, "Half its width.", extent_rules())
      .field("half_height", &Capsule::half_height, "Half the length of the straight part.",
             extent_rules(0));
}

struct Hull {
  Result<physics::Shape> cook() const { return physics::Shape::hull(points); }

  std::vector<Vec3> points;
};

inline Type describe(Of<Hull> /*type*/) {
  return Record<Hull>("hull", "The smallest convex solid that holds some points.")
      .field("points", &Hull::points, "Four or more, not all in one plane.",
             extent_rules(-physics::largest_extent));
}

/// Any shape, or one of `Others`, of which the first is then the default.
template <typename... Others>
using ShapeOr = std::variant<Others..., Sphere, Box, Capsule, Hull>;

using Shape = ShapeOr<>;

/// Cooks each distinct shape once, so that equal shapes share their data.
class ShapeCache {
 public:
  const Result<physics::Shape>& cook(const Shape& shape);

 private:
  /// By the hash of the description's numbers.
  std::unordered_map<uint64_t, Result<physics::Shape>> cooked_;
};

}  // namespace apsis::space
