#pragma once

#include <gtest/gtest.h>

#include "base/simd.h"

namespace apsis::physics {

/// Expects `run(threads)` to give one hash on 1, 2 and 5 threads, and at each SIMD level.
template <typename Run>
void expect_same_everywhere(const Run& run) {
  const uint64_t expected = run(1);
  EXPECT_EQ(run(2), expected);
  EXPECT_EQ(run(5), expected);
  for (const SimdLevel level : {SimdLevel::avx2, SimdLevel::sse4, SimdLevel::scalar}) {
    if (set_simd_level(level)) {
      EXPECT_EQ(run(2), expected) << simd_name();
    }
  }
  EXPECT_TRUE(set_simd_level(SimdLevel::best));
}

}  // namespace apsis::physics
