#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <ranges>
#include <span>
#include <type_traits>

struct XXH3_state_s;

namespace apsis {

/// Builds a 64-bit hash (XXH3) from values, in order. It hashes their bytes, so a struct given to
/// it must have no padding.
class Hasher {
 public:
  Hasher();

  void add_bytes(std::span<const std::byte> bytes);

  template <typename... Values>
    requires(std::is_trivially_copyable_v<Values> && ...)
  void add(const Values&... values) {
    (add_bytes(std::as_bytes(std::span(&values, 1))), ...);
  }

  /// Adds the length too, so that where one array ends and the next starts matters.
  template <std::ranges::contiguous_range Array>
    requires std::is_trivially_copyable_v<std::ranges::range_value_t<Array>>
  void add_array(const Array& array) {
    add(static_cast<uint64_t>(std::ranges::size(array)));
    add_bytes(std::as_bytes(std::span(array)));
  }

  uint64_t value() const;

 private:
  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
};

}  // namespace apsis
