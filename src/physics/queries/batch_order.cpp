#include "physics/queries/batch_order.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "physics/broadphase/bounds.h"

namespace apsis::physics {

// A counting sort by cell, along a Z-order curve whose cells are as near to cubes as can be.
std::vector<uint32_t> batch_order(std::span<const Vec3> places) {
  constexpr uint32_t steps = 256;
  Bounds bounds;
  for (const Vec3& place : places) {
    bounds = bounds.merged({place, place});
  }
  const auto bits = std::min(static_cast<uint32_t>(std::bit_width(places.size() / 2)), 16U);

  // What each step along each axis adds to the number of a cell.
  std::array<std::array<uint16_t, steps>, 3> codes{};
  Vec3 cell = bounds.size();
  std::array<uint32_t, 3> step_bits{steps, steps, steps};
  for (uint32_t bit = bits; bit-- > 0;) {
    const int axis = greatest_axis(cell);
    cell[axis] /= 2;
    step_bits[axis] /= 2;
    for (uint32_t step = 0; step < steps; ++step) {
      codes[axis][step] |= (step & step_bits[axis]) != 0 ? 1U << bit : 0;
    }
  }

  const Vec3 scale = (steps - 0.5F) / max(bounds.size(), 1e-6F);
  std::vector<uint16_t> cells(places.size());
  std::vector<uint32_t> starts((size_t{1} << bits) + 1);
  for (size_t index = 0; index < places.size(); ++index) {
    const glm::uvec3 step((places[index] - bounds.low) * scale);
    cells[index] = codes[0][step.x] | codes[1][step.y] | codes[2][step.z];
    ++starts[cells[index] + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<uint32_t> order(places.size());
  for (uint32_t index = 0; index < places.size(); ++index) {
    order[starts[cells[index]]++] = index;
  }
  return order;
}

}  // namespace apsis::physics
