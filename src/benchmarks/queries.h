#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "physics/shapes/definitions.h"
#include "physics/world.h"

// Batches of rays and shape casts against static bodies. A workload is plain numbers, so that
// another engine can be given the same ones.

namespace apsis::benchmarks {

struct QueryWorkload {
  /// Shapes take turns in this order: a ball of this radius, a capsule of half the radius and this
  /// half height, a cube of this half extent and, for bodies only, the hull of `hull_points`.
  static constexpr float size = 0.5F;

  struct Cast {
    Pose start;
    DVec3 path;
  };

  /// One mesh at the origin, if there are any triangles.
  std::vector<Vec3> vertices;
  std::vector<physics::IndexedTriangle> triangles;

  std::vector<Pose> bodies;
  std::vector<Vec3> hull_points;

  /// In random order. They are rays unless `casts_shapes`.
  std::vector<Cast> casts;
  bool casts_shapes = false;
};

struct QueryBenchmark {
  std::string_view name;
  QueryWorkload (*build)();
};

std::span<const QueryBenchmark> query_suite();

struct QueryMeasurement {
  size_t queries = 0;

  /// To cook the shapes and fill the world.
  double setup_ms = 0;

  /// Of the quickest batch, over the number of its queries.
  double query_ns = 0;

  /// Figures to compare with another engine's: the share that hit, and their mean fraction.
  double hit_share = 0;
  double mean_fraction = 0;
};

QueryMeasurement measure(const QueryWorkload& workload, int batches, Jobs& jobs);

}  // namespace apsis::benchmarks
