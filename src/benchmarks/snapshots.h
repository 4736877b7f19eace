#pragma once

#include "benchmarks/scene.h"

namespace apsis::benchmarks {

/// Means, in milliseconds.
struct SnapshotMeasurement {
  double save_ms = 0;
  double restore_ms = 0;
};

/// Saves into one snapshot and restores from it, with a step after each.
SnapshotMeasurement measure_snapshots(Scene scene, int rounds, Jobs& jobs);

}  // namespace apsis::benchmarks
