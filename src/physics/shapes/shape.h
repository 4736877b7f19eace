#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "base/pose.h"
#include "base/result.h"

namespace apsis::physics {

struct Geometry;

// These are in `shapes/definitions.h`.
struct HeightFieldDefinition;
struct MeshDefinition;
struct Part;

/// The smallest and largest half extent or radius of a shape, in metres.
inline constexpr float smallest_extent = 1e-4F;
inline constexpr float largest_extent = 1e7F;

inline constexpr size_t most_hull_points = 4096;
inline constexpr size_t most_parts = 65'536;
inline constexpr size_t most_triangles = size_t{1} << 27U;
inline constexpr size_t most_mesh_materials = 256;
inline constexpr size_t most_decomposed_hulls = 256;

/// An immutable solid. Copies share their data, so make one and give it to many bodies.
class Shape {
 public:
  /// Nothing: a body with this shape touches nothing.
  Shape() = default;

  static Result<Shape> sphere(float radius);

  /// Lies along y. `half_height` is that of the straight part, and may be 0.
  static Result<Shape> capsule(float radius, float half_height);

  /// Lies along y.
  static Result<Shape> cylinder(float radius, float half_height);

  static Result<Shape> box(const Vec3& half_extents);

  /// The convex hull of `points`. Fails if they lie in one plane.
  static Result<Shape> hull(std::span<const Vec3> points);

  /// Shapes of any kinds, joined rigidly. Where they overlap, the mass of both counts.
  static Result<Shape> compound(std::span<const Part> parts);

  /// A surface that is solid from both sides. If it is closed and wound anticlockwise, seen from
  /// outside, it has the mass of what it encloses; otherwise that of a sheet up to 1 cm thick.
  /// Triangles with no area are dropped.
  static Result<Shape> mesh(const MeshDefinition& definition);

  /// A mesh over a regular grid, in a quarter of the memory.
  static Result<Shape> heightfield(const HeightFieldDefinition& definition);

  /// Stretched about the origin by a positive factor along each axis. Fails if that would make a
  /// round section oval, or skew a height field. The shape must not be empty.
  Result<Shape> scaled(const Vec3& factors) const;

  /// A closed mesh as a compound of hulls, which collides faster and is solid all through. Cutting
  /// stops at `most_hulls`, or when the hulls add only the share `tolerance` to the volume.
  Result<Shape> decomposed(size_t most_hulls = 16, float tolerance = 0.02F) const;

  /// The same solid, moved to `pose`. The shape must not be empty.
  Shape placed(const LocalPose& pose) const;

  explicit operator bool() const { return geometry_ != nullptr; }

  /// In cubic metres.
  float volume() const;
  Vec3 center_of_mass() const;

  /// Whether `point`, in the shape's coordinates, is inside it or on its surface. A mesh that is
  /// not closed holds nothing.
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
