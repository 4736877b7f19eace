#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "benchmarks/scene.h"

namespace apsis::benchmarks {

/// A figure that shows whether the speed was bought with a wrong answer.
struct Quality {
  bool holds(double value) const { return value >= least && value <= most; }

  /// What is measured, with its unit.
  std::string_view name;
  double (*measure)(const Scene& scene);
  double least;
  double most;
};

struct Benchmark {
  std::string_view name;
  int steps;
  Scene (*build)();
  std::vector<Quality> qualities;
};

std::span<const Benchmark> suite();

struct Measurement {
  size_t bodies = 0;
  int steps = 0;

  /// Means over the steps after the first, in milliseconds.
  double step_ms = 0;
  std::vector<std::pair<std::string_view, double>> phase_ms;

  /// One for each of the benchmark's.
  std::vector<double> qualities;
  uint64_t hash = 0;
};

/// `on_step` is called after each step, outside the timing.
Measurement measure(const Benchmark& benchmark, int steps, Jobs& jobs,
                    FunctionRef<void(int)> on_step);

}  // namespace apsis::benchmarks
