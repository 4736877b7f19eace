#pragma once

#include <cmath>

namespace apsis::view {

/// The share of a gap to close in `seconds`, so that it shrinks by a factor of e in each `lag`
/// seconds at any frame rate.
inline double easing(double seconds, double lag) {
  return 1 - std::exp(-seconds / lag);
}

}  // namespace apsis::view
