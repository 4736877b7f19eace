#pragma once

#include "app/bindings.h"

namespace apsis::testing {

inline platform::Button key(std::string_view name) {
  return platform::button_named(fmt::format("key:{}", name)).value();
}

/// With these keys down since before the last frame.
inline platform::Input holding(std::initializer_list<std::string_view> names) {
  platform::Input input;
  for (const std::string_view name : names) {
    input.press(key(name));
  }
  input.forget_events();
  return input;
}

/// With a key pressed and let go during the last frame.
inline platform::Input tapping(std::string_view name) {
  platform::Input input;
  input.press(key(name));
  input.release(key(name));
  return input;
}

inline app::Bindings default_bindings() {
  return app::Bindings::from({}).value();
}

}  // namespace apsis::testing
