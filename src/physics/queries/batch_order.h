#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/math.h"

namespace apsis::physics {

/// The indices of `places`, ordered so that near ones tend to follow each other. Queries made in
/// that order find in the cache what the last few read.
std::vector<uint32_t> batch_order(std::span<const Vec3> places);

}  // namespace apsis::physics
