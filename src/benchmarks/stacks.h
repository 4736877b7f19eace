#pragma once

#include "benchmarks/scene.h"

// Scenes that should stay as they are. Sleep is off, so every constraint is solved in every step.

namespace apsis::benchmarks {

/// A square of triangular walls of touching 1 m cubes, with `base` cubes in the bottom row.
Scene pyramids(int base, int walls_per_side);

/// A square net of balls 1 m apart on ball joints, hanging from its top row.
Scene joint_grid(int side);

/// 1 m cubes that rest apart on the ground.
Scene crates(int count);

}  // namespace apsis::benchmarks
