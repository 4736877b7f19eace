#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "physics/body.h"

// What the shapes of many parts are made from. A shape keeps its own copy of all that it needs.

namespace apsis::physics {

struct Part {
  Shape shape;
  LocalPose pose;

  /// In place of the body's.
  std::optional<Material> material;
};

/// Indices of three vertices.
using IndexedTriangle = std::array<uint32_t, 3>;

struct MeshDefinition {
  std::span<const Vec3> vertices;
  std::span<const IndexedTriangle> triangles;

  /// In place of the body's: a palette, and an index into it for each triangle. Give both or none.
  std::span<const Material> materials;
  std::span<const uint8_t> triangle_materials;
};

/// A grid that is centred on the origin, with its rows along x and its heights along y. Each cell
/// is cut from its corner of least x and z to the opposite one. Cell `n`, counted row by row, has
/// the triangles `2n` and `2n + 1`.
struct HeightFieldDefinition {
  /// Row by row, from the least z.
  std::span<const float> heights;

  /// The number of heights in a row.
  uint32_t columns = 0;

  /// Between heights along x and along z, in metres.
  Vec2 spacing{1};

  /// In place of the body's: a palette, and an index into it for each cell. Give both or none.
  std::span<const Material> materials;
  std::span<const uint8_t> cell_materials;
};

}  // namespace apsis::physics
