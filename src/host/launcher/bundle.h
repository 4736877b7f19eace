#pragma once

#include <array>
#include <cstdint>

namespace apsis::host {

/// The end of a standalone executable, which is the launcher, the parts one after another, and
/// this. The parts are `apsis-script`, the compiled script, and then the shared libraries that
/// Debian offers in no other form.
struct BundleIndex {
  static constexpr uint64_t our_mark = 0x31'4c44'4e42'5341;
  static constexpr uint64_t most_parts = 16;

  /// Where each part starts in the file, and then where the last one ends.
  std::array<uint64_t, most_parts + 1> starts{};
  uint64_t part_count = 0;
  uint64_t mark = our_mark;
};

}  // namespace apsis::host
