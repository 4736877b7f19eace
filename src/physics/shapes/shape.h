#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "base/pose.h"
#include "base/result.h"

namespace apsis::physics {

struct Geometry;

/// The smallest and largest half extent or radius of a shape, in metres.
inline constexpr float smallest_extent = 1e-4F;
inline constexpr float largest_extent = 1e7F;

inline constexpr size_t most_hull_points = 4096;

/// An immutable solid. Copies share their data, so make one and give it to many bodies.
class Shape {
 public:
  /// Nothing: a body with this shape touches nothing.
  Shape() = default;

  static Result<Shape> sphere(float radius);

  /// Lies along y. `half_height` is that of the straight part, and may be 0.
  static Result<Shape> capsule(float radius, float half_height);

  static Result<Shape> box(const Vec3& half_extents);

  /// The convex hull of `points`. Fails if they lie in one plane.
  static Result<Shape> hull(std::span<const Vec3> points);

  /// The same solid, moved to `pose`. The shape must not be empty.
  Shape placed(const LocalPose& pose) const;

  explicit operator bool() const { return geometry_ != nullptr; }

  /// In cubic metres.
  float volume() const;
  Vec3 center_of_mass() const;

  /// Whether `point`, in the shape's coordinates, is inside it or on its surface.
  bool contains(const Vec3& point) const;

  /// Equal for shapes made from equal numbers.
  uint64_t hash() const;

  /// The cooked form, which `shapes/geometry.h` describes. The shape must not be empty.
  const Geometry& geometry() const { return *geometry_; }

 private:
  explicit Shape(Geometry geometry);

  std::shared_ptr<const Geometry> geometry_;
};

}  // namespace apsis::physics
