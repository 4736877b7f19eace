#include "benchmarks/suite.h"

#include "benchmarks/piles.h"
#include "benchmarks/ragdolls.h"
#include "benchmarks/stacks.h"

namespace apsis::benchmarks {
namespace {

Quality moves_at_most(double metres) {
  return {"farthest move (m)", [](const Scene& scene) { return scene.farthest_move(); }, 0, metres};
}

}  // namespace

std::span<const Benchmark> suite() {
  static const std::vector<Benchmark> all{
      {"large_pyramid", 200, [] { return pyramids(100, 1); }, {moves_at_most(0.7)}},
      {"many_pyramids", 100, [] { return pyramids(10, 14); }, {moves_at_most(0.008)}},
      {"joint_grid", 100, [] { return joint_grid(100); }, {moves_at_most(0.27)}},
      {"crates", 200, [] { return crates(1500); }, {moves_at_most(0.0002)}},
      {"convex_pile",
       500,
       [] { return convex_pile(8, 80); },
       {{"mean height (m)", mean_height, 7.1, 7.84},
        {"deepest sinking (m)", deepest_sinking, 0, 0.05}}},
      {"junkyard", 500, [] { return junkyard(24); }, {{"rocks through the pen", escapes, 0, 0}}},
      {"washer", 1000, [] { return washer(20); }, {{"cubes through the drum", escapes, 0, 0}}},
      ragdoll_rain_benchmark(),
  };
  return all;
}

Measurement measure(const Benchmark& benchmark, int steps, Jobs& jobs,
                    FunctionRef<void(int)> on_step) {
  Scene scene = benchmark.build();
  scene.step(jobs);
  scene.world.profile().clear();
  Profile whole;
  for (int step = 1; step < steps; ++step) {
    {
      const Profile::Zone zone(whole, "step");
      scene.step(jobs);
    }
    if (scene.inspect) {
      scene.inspect(scene);
    }
    on_step(step);
  }

  const auto mean_ms = [&](const Profile::Entry& entry) {
    return entry.seconds * 1000 / (steps - 1);
  };
  Measurement result{
      .bodies = scene.pieces.size(), .steps = steps, .step_ms = mean_ms(whole.entries()[0])};
  for (const Profile::Entry& entry : scene.world.profile().entries()) {
    result.phase_ms.emplace_back(entry.name, mean_ms(entry));
  }
  for (const Quality& quality : benchmark.qualities) {
    result.qualities.push_back(quality.measure(scene));
  }
  Hasher hasher;
  scene.world.hash_into(hasher);
  result.hash = hasher.value();
  return result;
}

}  // namespace apsis::benchmarks
