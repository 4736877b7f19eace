#pragma once

#include <optional>
#include <vector>

#include "physics/queries/query.h"

// Queries of all the bodies, from the broad phase's trees to single shapes. Their numbers must be
// finite.

namespace apsis::physics {

struct State;

std::optional<Hit> first_hit(const State& state, const Ray& ray, const QueryFilter& filter);
std::optional<Hit> first_hit(const State& state, const ShapeCast& cast, const QueryFilter& filter);

std::optional<Nearest> nearest_body(const State& state, const Probe& probe,
                                    const QueryFilter& filter);

/// In the order of their indices.
std::vector<Nearest> bodies_in_reach(const State& state, const Probe& probe,
                                     const QueryFilter& filter);

}  // namespace apsis::physics
