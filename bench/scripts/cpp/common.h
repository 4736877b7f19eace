#pragma once

// What the programs share with their Apsis and Lua twins. Every step is exact in a 64-bit float.

#include <cstdint>

/// Park and Miller's generator of random numbers.
class Dice {
 public:
  /// From 0 up to, but not including, `limit`.
  int below(int limit) {
    seed_ = seed_ * 48'271 % 2'147'483'647;
    return static_cast<int>(seed_ % limit);
  }

  double between(double low, double high) { return low + (high - low) * below(65'536) / 65'536; }

 private:
  int64_t seed_ = 1;
};

/// Adds a value that is not negative to a checksum.
inline int64_t fold_in(int64_t checksum, int64_t value) {
  return (checksum * 31 + value) % 1'000'000'007;
}
