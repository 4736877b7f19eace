#pragma once

#include <string>
#include <string_view>
#include <type_traits>

#include "runtime/values.h"

namespace apsis::runtime {

/// The C++ body of a function that the standard library declares `@runtime` or `@host`:
///
///     @host fn read(path: string, limit: int, failed: mut bool) -> string
///     String read(Context& context, const String& path, int64_t limit, bool& failed);
///
/// Numbers and `bool` go by value. A string or array is borrowed, as `const String&` or
/// `const Array<Item>&`. Any of these is a plain reference if it is `mut`, and may be the result,
/// which the script then owns. It throws nothing.
struct Native {
  std::string_view name;
  void (*address)();

  /// A letter for the result and for each parameter, which loading checks against the script's.
  std::string signature;
};

template <typename T>
std::string signature_of() {
  using Bare = std::remove_cvref_t<T>;
  if constexpr (std::is_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>) {
    return "&" + signature_of<Bare>();
  } else if constexpr (std::is_void_v<T>) {
    return "v";
  } else if constexpr (std::is_same_v<T, bool>) {
    return "b";
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(sizeof(T));
  } else if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == sizeof(float) ? "f" : "d";
  } else if constexpr (std::is_same_v<Bare, String>) {
    return "s";
  } else {
    static_assert(std::is_base_of_v<RawArray, Bare>);
    return "a";
  }
}

template <typename Return, typename... Parameters>
Native native(std::string_view name, Return (*function)(Context&, Parameters...)) {
  static_assert(((std::is_reference_v<Parameters> || std::is_arithmetic_v<Parameters>) && ...));
  return {name, reinterpret_cast<void (*)()>(function),
          (signature_of<Return>() + ... + signature_of<Parameters>())};
}

}  // namespace apsis::runtime
