#pragma once

namespace apsis::runtime {

/// A number of about 106 bits, as the sum of two doubles (Dekker, 1971).
struct DoubleDouble {
  double high = 0;
  double low = 0;
};

constexpr DoubleDouble exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// Into halves of at most 26 bits, whose products are exact.
constexpr DoubleDouble split(double value) {
  const double scaled = value * (0x1p27 + 1);
  const double high = scaled - (scaled - value);
  return {high, value - high};
}

constexpr DoubleDouble exact_product(double a, double b) {
  const double product = a * b;
  const DoubleDouble x = split(a);
  const DoubleDouble y = split(b);
  return {product, x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

constexpr DoubleDouble operator+(const DoubleDouble& a, const DoubleDouble& b) {
  const DoubleDouble sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + a.low + b.low);
}

constexpr DoubleDouble operator*(const DoubleDouble& a, const DoubleDouble& b) {
  const DoubleDouble product = exact_product(a.high, b.high);
  return exact_sum(product.high, product.low + a.high * b.low + a.low * b.high);
}

constexpr DoubleDouble operator/(const DoubleDouble& a, double b) {
  const double quotient = a.high / b;
  return exact_sum(quotient, (a + exact_product(-quotient, b)).high / b);
}

}  // namespace apsis::runtime
