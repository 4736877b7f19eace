#pragma once

#include <functional>
#include <vector>

#include "physics/world.h"

namespace apsis::benchmarks {

/// A physics world that is stepped at 60 Hz under a gravity of 10 m/s².
struct Scene {
  static constexpr double step_seconds = 1.0 / 60;

  /// A dynamic body, and where it began.
  struct Piece {
    physics::BodyId body;
    DVec3 start;
    bool has_escaped = false;
  };

  explicit Scene(const physics::Settings& settings = {}) : world(settings) {}

  physics::BodyId add_dynamic(const physics::Shape& shape, const Pose& pose,
                              const physics::Filter& filter = {});
  physics::BodyId add_fixed(const physics::Shape& shape, const Pose& pose,
                            const physics::Filter& filter = {});

  /// A square slab whose top is at y = 0.
  void add_ground(float half_width);

  void step(Jobs& jobs);

  /// How far the piece that has moved most is from its start, in metres.
  double farthest_move() const;

  physics::World world;
  std::vector<Piece> pieces;
  int steps_taken = 0;

  /// Drives whatever does not move by itself.
  std::function<void(Scene&)> before_step;

  /// Looks for faults after each step. It is not timed.
  std::function<void(Scene&)> inspect;
};

}  // namespace apsis::benchmarks
