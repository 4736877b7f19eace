#pragma once

#include "benchmarks/scene.h"

// Scenes in which everything is moving and contacts come and go.

namespace apsis::benchmarks {

/// Square columns of one hull of 32 points on a sphere of radius 2 m, 4 m apart, which collapse.
Scene convex_pile(int side, int layers);

/// Ten-point rocks of radius 1.5 m fall into a pen 100 m across, and a post stirs them.
Scene junkyard(int layers);

/// A cube of 0.4 m cubes falls into a drum of radius 16 m with four paddles, turning at 25°/s.
Scene washer(int side);

double mean_height(const Scene& scene);

/// How far the deepest corner is under y = 0, in metres.
double deepest_sinking(const Scene& scene);

/// How many pieces have gone through the floor or a wall, as opposed to over it.
double escapes(const Scene& scene);

}  // namespace apsis::benchmarks
