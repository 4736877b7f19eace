#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/math.h"

namespace apsis::testing {

/// As TOML, with every digit.
inline std::string to_text(const DVec3& vector) {
  return fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z);
}

inline std::string to_text(const DQuat& rotation) {
  return fmt::format("[{}, {}, {}, {}]", rotation.x, rotation.y, rotation.z, rotation.w);
}

inline ::testing::AssertionResult is_near(const DVec3& actual, const DVec3& expected,
                                          double tolerance) {
  if (distance(actual, expected) <= tolerance) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << fmt::format(
             "{} is {:g} from {}", to_text(actual), distance(actual, expected), to_text(expected));
}

}  // namespace apsis::testing
