#include "benchmarks/snapshots.h"

namespace apsis::benchmarks {

SnapshotMeasurement measure_snapshots(Scene scene, int rounds, Jobs& jobs) {
  constexpr int settling_steps = 50;
  for (int step = 0; step < settling_steps; ++step) {
    scene.step(jobs);
  }
  physics::World snapshot = scene.world;
  Profile profile;
  const auto copy = [&](std::string_view name, const physics::World& from, physics::World& to) {
    scene.step(jobs);
    const Profile::Zone zone(profile, name);
    to = from;
  };
  for (int round = 0; round < rounds; ++round) {
    copy("save", scene.world, snapshot);
    copy("restore", snapshot, scene.world);
  }
  return {profile.entries()[0].seconds * 1000 / rounds,
          profile.entries()[1].seconds * 1000 / rounds};
}

}  // namespace apsis::benchmarks
