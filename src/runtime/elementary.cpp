#include "runtime/elementary.h"

#include <sleef.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "base/math.h"
#include "runtime/double_double.h"

// Each brings its argument near to 0, exactly or nearly so, and sums a Taylor series there.

namespace apsis::runtime {
namespace {

/// For magnitudes below 2^51.
constexpr double nearest_whole(double value) {
  return (value + 0x1.8p52) - 0x1.8p52;
}

/// The same number, with a first part that is a multiple of 2^-36.
constexpr DoubleDouble coarse(const DoubleDouble& value) {
  const double high = nearest_whole(value.high * 0x1p36) * 0x1p-36;
  return {high, (value.high - high) + value.low};
}

/// As 2 artanh((x - 1) / (x + 1)), for an x between 1/2 and 2 with few bits.
constexpr DoubleDouble slow_logarithm(double x) {
  DoubleDouble power = DoubleDouble{2 * (x - 1)} / (x + 1);
  const DoubleDouble ratio = power * power / 4;
  DoubleDouble sum;
  for (int odd = 1; power.high > 0x1p-90 || power.high < -0x1p-90; odd += 2) {
    sum = sum + power / odd;
    power = power * ratio;
  }
  return sum;
}

/// Euler's series, for an x from 0 to 1 with few bits.
constexpr DoubleDouble slow_arc_tangent(double x) {
  DoubleDouble term = DoubleDouble{x} / (1 + x * x);
  DoubleDouble sum;
  for (int even = 2; term.high > 0x1p-70; even += 2) {
    sum = sum + term;
    term = term * DoubleDouble{even * x * x} / ((even + 1) * (1 + x * x));
  }
  return sum;
}

constexpr DoubleDouble log_2 = coarse(slow_logarithm(2));
constexpr int steps = 64;

/// 2 to the power of each step from 0 to 1.
constexpr auto powers_of_2 = [] {
  DoubleDouble root{1};
  for (int order = 14; order > 0; --order) {
    root = DoubleDouble{1} + root * slow_logarithm(2) / (order * steps);
  }
  std::array<DoubleDouble, steps> table{{{1, 0}}};
  for (size_t step = 1; step < table.size(); ++step) {
    table[step] = table[step - 1] * root;
  }
  return table;
}();

struct Logarithm {
  /// Near 1 / x, with few bits.
  double inverse;
  DoubleDouble of_x;
};

/// For x = index / 128, from the root of 1/2 to that of 2.
constexpr size_t first_logarithm = 90;
constexpr auto logarithms = [] {
  std::array<Logarithm, 92> table{};
  for (size_t index = 0; index < table.size(); ++index) {
    const double inverse =
        nearest_whole(0x1p27 / static_cast<double>(index + first_logarithm)) * 0x1p-20;
    table[index] = {inverse, coarse(slow_logarithm(inverse) * DoubleDouble{-1})};
  }
  return table;
}();

constexpr auto arc_tangents = [] {
  std::array<DoubleDouble, steps / 2 + 1> table{};
  for (size_t step = 0; step < table.size(); ++step) {
    table[step] = slow_arc_tangent(static_cast<double>(2 * step) / steps);
  }
  return table;
}();

/// For magnitudes below 2^20.
double sine_after_turns(double angle, int64_t quarter_turns) {
  // Pi / 2, in two parts of 33 bits and the rest.
  constexpr std::array quarter{0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e037073p-69};
  const double turns = nearest_whole(angle * (2 / std::numbers::pi));
  const double first = angle - turns * quarter[0];
  const double second = first - turns * quarter[1];
  const double rest = (first - second) - turns * quarter[1] - turns * quarter[2];
  const double r = second + rest;
  const double tail = (second - r) + rest;

  const double z = r * r;
  const double zz = z * z;
  quarter_turns += static_cast<int64_t>(turns);
  double value = 0;
  if ((quarter_turns & 1) == 0) {
    const double series = (1.0 / 120 - z * (1.0 / 5040)) +
                          zz * (1.0 / 362'880 - z * (1.0 / 39'916'800)) +
                          zz * zz *
                              (1.0 / 6'227'020'800 - z * (1.0 / 1'307'674'368'000) +
                               zz * (1.0 / 355'687'428'096'000));
    value = r + (r * z * (z * series - 1.0 / 6) + tail * (1 - z / 2));
  } else {
    const double series =
        (1.0 / 24 - z * (1.0 / 720)) + zz * (1.0 / 40'320 - z * (1.0 / 3'628'800)) +
        zz * zz *
            (1.0 / 479'001'600 - z * (1.0 / 87'178'291'200) + zz * (1.0 / 20'922'789'888'000));
    const double head = 1 - z / 2;
    value = head + (((1 - head) - z / 2) + (zz * series - r * tail));
  }
  return value * static_cast<double>(1 - (quarter_turns & 2));
}

/// Of `x + tail`, for magnitudes below 700.
double exponential(double x, double tail) {
  const double whole = nearest_whole(x * (steps / std::numbers::ln2));
  const double r = (x - whole * (log_2.high / steps)) + (tail - whole * (log_2.low / steps));
  const double z = r * r;
  const double series =
      r + z * ((0.5 + r * (1.0 / 6)) + z * (1.0 / 24 + r * (1.0 / 120) + z * (1.0 / 720)));
  const auto step = static_cast<int64_t>(whole);
  const DoubleDouble& power = powers_of_2[step & (steps - 1)];
  return (power.high + (power.low + power.high * series)) *
         std::bit_cast<double>(((step >> 6) + 1023) << 52);
}

bool is_everyday(double x) {
  return x > 0x1p-500 && x < 0x1p500;
}

/// To about 60 bits, for an everyday x.
DoubleDouble logarithm(double x) {
  const auto bits = std::bit_cast<int64_t>(x);
  const int64_t exponent = (bits - std::bit_cast<int64_t>(0x1.6ap-1)) >> 52;
  const int64_t near_bits = bits - (exponent << 52);
  const auto near_one = std::bit_cast<double>(near_bits);
  const Logarithm& entry =
      logarithms[static_cast<int64_t>(nearest_whole(near_one * 128)) - first_logarithm];
  const auto high = std::bit_cast<double>(near_bits & ~int64_t{0x3FF'FFFF});
  const auto [r, tail] = exact_sum(high * entry.inverse - 1, (near_one - high) * entry.inverse);

  const double z = r * r;
  const double series =
      (1.0 / 3 - r / 4) + z * (1.0 / 5 - r * (1.0 / 6)) + z * z * (1.0 / 7 - r / 8);
  const auto doublings = static_cast<double>(exponent);
  const double known = doublings * log_2.high + entry.of_x.high;
  const double sum = known + r;
  return {sum, ((known - sum) + r + (doublings * log_2.low + entry.of_x.low) + tail * (1 - r)) +
                   z * (r * series - 0.5)};
}

}  // namespace

double sine_of(double angle) {
  return std::abs(angle) < 0x1p20 && angle != 0 ? sine_after_turns(angle, 0) : sine(angle);
}

double cosine_of(double angle) {
  return std::abs(angle) < 0x1p20 ? sine_after_turns(angle, 1) : cosine(angle);
}

double arc_tangent_of(double y, double x) {
  const double across = std::abs(x);
  const double up = std::abs(y);
  if (!is_everyday(across) || !is_everyday(up)) {
    return arc_tangent(y, x);
  }
  const double rise = std::min(across, up);
  const double run = std::max(across, up);
  const double slope = rise / run;
  const auto step = static_cast<int64_t>(slope * (steps / 2.0));
  const double known = static_cast<double>(step) * (2.0 / steps);
  const DoubleDouble halves = split(run);
  const double r = (rise - known * halves.high - known * halves.low) / (run + known * rise);
  const double z = r * r;
  const double series =
      (z * (1.0 / 5) - 1.0 / 3) + z * z * (z * (1.0 / 9 - z * (1.0 / 11)) - 1.0 / 7);

  // By octant, the angle is some quarter turns, plus or minus that of the slope.
  constexpr std::array<double, 4> quarters{0, 1, 2, 1};
  constexpr std::array<double, 4> signs{1, -1, -1, 1};
  constexpr DoubleDouble quarter = slow_arc_tangent(1) * DoubleDouble{2};
  const size_t octant = static_cast<size_t>(up > across) + 2 * static_cast<size_t>(x < 0);
  const double turned = quarters[octant] * quarter.high;
  const double part = signs[octant] * arc_tangents[step].high;
  const double head = turned + part;
  const double tail = ((turned - head) + part + quarters[octant] * quarter.low) +
                      signs[octant] * (r + (arc_tangents[step].low + r * z * series));
  return std::copysign(head + tail, y);
}

double exponential_of(double x) {
  return std::abs(x) < 700 ? exponential(x, 0) : Sleef_cinz_expd1_u10purec(x);
}

double logarithm_of(double x) {
  if (!is_everyday(x)) {
    return Sleef_cinz_logd1_u10purec(x);
  }
  const DoubleDouble value = logarithm(x);
  return value.high + value.low;
}

double power_of(double x, double y) {
  if (y == 2) {
    return x * x;
  }
  if (is_everyday(x) && std::abs(y) < 0x1p500) {
    const DoubleDouble log = logarithm(x);
    const DoubleDouble product = exact_product(y, log.high);
    const DoubleDouble sum = exact_sum(product.high, product.low + y * log.low);
    // The logarithm's error grows with the product.
    if (std::abs(sum.high) < 32) {
      return exponential(sum.high, sum.low);
    }
  }
  return Sleef_cinz_powd1_u10purec(x, y);
}

}  // namespace apsis::runtime
