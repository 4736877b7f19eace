#pragma once

#include <array>
#include <vector>

#include "physics/shapes/hull.h"

namespace apsis::physics {

/// A hull's features laid out for SIMD: in runs of sixteen, by coordinate. The last run of each
/// kind is filled up with its last feature.
struct HullTable {
  static constexpr size_t width = 16;
  using Run = std::array<float, width>;
  using Run3 = std::array<Run, 3>;

  struct alignas(64) Vertices {
    Run3 points;
  };

  struct alignas(64) Faces {
    Run3 normals;
    Run offsets;
  };

  /// Enough to bound how far something can be beyond each edge.
  struct alignas(64) Edges {
    Run3 tails;
    Run3 lefts;
    Run3 rights;
    Run3 directions;
  };

  /// One edge, in rows of four floats.
  struct alignas(64) Ridge {
    Vec3 tail;
    float length;
    Vec3 direction;
    float spare_a;

    /// The normals of its faces.
    Vec3 left;
    float spare_b;
    Vec3 right;
    float spare_c;
  };

  HullTable() = default;
  explicit HullTable(const Hull& hull);

  std::vector<Vertices> vertices;
  std::vector<Faces> faces;
  std::vector<Edges> edges;
  std::vector<Ridge> ridges;
};

}  // namespace apsis::physics
