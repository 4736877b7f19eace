#include "runtime/elementary.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <random>

// The oracle is the C library, in `long double`.

namespace apsis::runtime {
namespace {

constexpr int samples = 200'000;
constexpr double infinity = std::numeric_limits<double>::infinity();

double units_off(double value, long double exact) {
  return static_cast<double>(std::abs(value - exact) / std::ldexp(1.0L, std::ilogb(exact) - 52));
}

class Elementary : public testing::Test {
 public:
  /// Of either sign, and of any magnitude between two powers of 2.
  double draw(int least, int most) {
    const double unit = 1 + static_cast<double>(random_() >> 12U) * 0x1p-52;
    const double value = std::ldexp(unit, least + static_cast<int>(random_() % (most - least)));
    return random_() % 2 == 0 ? value : -value;
  }

 private:
  std::mt19937_64 random_{1};
};

TEST_F(Elementary, SineAndCosineAreWithinOneUnit) {
  for (int sample = 0; sample < samples; ++sample) {
    // Every other one is as near as can be to a zero or a peak.
    const double angle = sample % 2 == 0 ? draw(-12, 22) : sample * (std::numbers::pi / 2);
    ASSERT_LT(units_off(sine_of(angle), sinl(angle)), 1) << angle;
    ASSERT_LT(units_off(cosine_of(angle), cosl(angle)), 1) << angle;
  }
}

TEST_F(Elementary, ArcTangentIsWithinOneAndAHalfUnits) {
  for (int sample = 0; sample < samples; ++sample) {
    const double y = draw(-6, 6);
    const double x = draw(-6, 6);
    ASSERT_LT(units_off(arc_tangent_of(y, x), atan2l(y, x)), 1.5) << y << " " << x;
  }
}

TEST_F(Elementary, ExponentialAndLogarithmAreWithinOneUnit) {
  for (int sample = 0; sample < samples; ++sample) {
    const double x = draw(-20, 9);
    ASSERT_LT(units_off(exponential_of(x), expl(x)), 1) << x;
    const double y = sample % 2 == 0 ? std::abs(draw(-600, 600)) : 1 + draw(-50, 0);
    ASSERT_LT(units_off(logarithm_of(y), logl(y)), 1) << y;
  }
}

TEST_F(Elementary, PowerIsWithinOneUnit) {
  for (int sample = 0; sample < samples; ++sample) {
    const double x = sample % 2 == 0 ? std::abs(draw(-8, 8)) : 1 + draw(-12, -5);
    const double y = draw(-4, sample % 2 == 0 ? 5 : 13);
    ASSERT_LT(units_off(power_of(x, y), powl(x, y)), 1) << x << " " << y;
  }
}

TEST_F(Elementary, WholePowersAreExact) {
  for (int base = 2; base < 1000; ++base) {
    double exact = 1;
    for (int exponent = 0; exact < 0x1p46; ++exponent) {
      ASSERT_EQ(power_of(base, exponent), exact) << base << " " << exponent;
      exact *= base;
    }
    ASSERT_EQ(power_of(base * base, 0.5), base);
  }
}

TEST_F(Elementary, SpecialValuesAreAsInC) {
  EXPECT_TRUE(std::signbit(sine_of(-0.0)));
  EXPECT_EQ(cosine_of(0), 1);
  EXPECT_TRUE(std::isnan(sine_of(infinity)));
  EXPECT_EQ(arc_tangent_of(1, 1), std::numbers::pi / 4);
  EXPECT_EQ(arc_tangent_of(0, -1), std::numbers::pi);
  EXPECT_EQ(exponential_of(0), 1);
  EXPECT_EQ(exponential_of(-infinity), 0);
  EXPECT_EQ(logarithm_of(1), 0);
  EXPECT_EQ(logarithm_of(0), -infinity);
  EXPECT_TRUE(std::isnan(logarithm_of(-1)));
  EXPECT_EQ(power_of(-2, 3), -8);
  EXPECT_EQ(power_of(0, 0), 1);
}

}  // namespace
}  // namespace apsis::runtime
