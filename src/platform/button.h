#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

#include "base/result.h"

namespace apsis::platform {

enum class Device : uint8_t { key, mouse, pad };

/// A key, a mouse button or a game pad's button. A key is a place on the keyboard, named for what
/// a US layout has there, so that W, A, S and D lie together under any layout.
struct Button {
  Device device = Device::key;
  int code = 0;

  auto operator<=>(const Button&) const = default;
};

/// Reads names such as `key:w`, `key:left_shift`, `mouse:right` and `pad:a`, in any letter case.
Result<Button> button_named(std::string_view name);

}  // namespace apsis::platform
