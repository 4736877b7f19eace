#pragma once

#include <unordered_map>

#include "space/shapes/kinds.h"

namespace apsis::space {

/// The rules for a radius or half extent.
inline Rules extent_rules(double least = 1e-4) {
  return {.unit = "m", .least = least, .most = physics::largest_extent, .required = true};
}

/// Adds the fields of the `physics::Material` that `T` is.
template <typename T>
Record<T>& add_material_fields(Record<T>& record) {
  return record
      .field("friction", &T::friction, "A pair uses the geometric mean.",
             {.least = 0, .most = 1000})
      .field("restitution", &T::restitution,
             "Parting speed over approach speed. A pair uses the larger.", {.least = 0, .most = 1})
      .field("rolling_resistance", &T::rolling_resistance,
             "The torque against rolling, over the load times the radius. A pair uses the larger.",
             {.least = 0, .most = 1000});
}

/// Any shape, or one of `Others`, of which the first is then the default.
template <typename... Others>
using ShapeOr =
    std::variant<Others..., Sphere, Box, Capsule, Cylinder, Hull, Mesh, HeightField, Compound>;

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
