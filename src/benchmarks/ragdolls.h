#pragma once

#include "benchmarks/suite.h"

namespace apsis::benchmarks {

/// A square of 15 m tiles, each a flat mesh with an upright ring half sunk in it. Twice in 64
/// steps, three ragdolls of 14 capsules drop from 20 m onto each tile of the next column, in place
/// of any that lie there.
Scene ragdoll_rain(int tiles_per_side);

/// How far apart the two halves of the most stretched joint are, in metres.
double widest_joint_gap(const Scene& rain);

/// The part of the ragdolls that would be asleep so many steps after the rain stopped.
double part_asleep(const Scene& rain, int steps);

/// Ten tiles a side, for 400 steps.
Benchmark ragdoll_rain_benchmark();

}  // namespace apsis::benchmarks
