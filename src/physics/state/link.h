#pragma once

#include <cstdint>

namespace apsis::physics {

/// A contact or joint as an edge of the constraint graph.
struct Link {
  /// Links of one colour share no dynamic body, so they are solved side by side. This colour is for
  /// those that find none of the others free.
  static constexpr uint8_t overflow = 32;

  static constexpr uint8_t moves_a = 1;
  static constexpr uint8_t moves_b = 2;

  uint32_t dynamic_body() const { return (moves & moves_a) != 0 ? a : b; }

  uint32_t item = 0;
  uint32_t a = 0;
  uint32_t b = 0;
  uint8_t color = 0;

  /// A joint's `JointKind`; a contact's number of points when they were last counted.
  uint8_t kind = 0;

  /// Which of the two are dynamic.
  uint8_t moves = 0;

  bool bounces = false;
};
static_assert(sizeof(Link) == 16);

}  // namespace apsis::physics
