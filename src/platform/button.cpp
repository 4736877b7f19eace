#include "platform/button.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "platform/sdl.h"

namespace apsis::platform {
namespace {

Result<Button> key_named(std::string name) {
  std::string spaced = name;
  std::ranges::replace(spaced, '_', ' ');
  const SDL_Scancode code =
      APSIS_SDL(SDL_GetScancodeFromName)(spaced == "enter" ? "return" : spaced.c_str());
  if (code == SDL_SCANCODE_UNKNOWN) {
    return failure("there is no key `{}`; keys have names like `w`, `up` and `left_shift`", name);
  }
  return Button{Device::key, code};
}

Result<Button> mouse_button_named(const std::string& name) {
  if (name == "left") {
    return Button{Device::mouse, SDL_BUTTON_LEFT};
  }
  if (name == "middle") {
    return Button{Device::mouse, SDL_BUTTON_MIDDLE};
  }
  if (name == "right") {
    return Button{Device::mouse, SDL_BUTTON_RIGHT};
  }
  return failure("there is no mouse button `{}`; use `left`, `middle` or `right`", name);
}

Result<Button> pad_button_named(std::string name) {
  std::string joined = name.starts_with("dpad_") ? "dp" + name.substr(5) : name;
  std::erase(joined, '_');
  const SDL_GameControllerButton code =
      APSIS_SDL(SDL_GameControllerGetButtonFromString)(joined.c_str());
  if (code == SDL_CONTROLLER_BUTTON_INVALID) {
    return failure(
        "there is no pad button `{}`; they have names like `a`, `dpad_up` and `left_shoulder`",
        name);
  }
  return Button{Device::pad, code};
}

}  // namespace

Result<Button> button_named(std::string_view name) {
  std::string lower(name);
  std::ranges::transform(lower, lower.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  const std::string rest = lower.substr(lower.find(':') + 1);
  if (lower.starts_with("key:")) {
    return key_named(rest);
  }
  if (lower.starts_with("mouse:")) {
    return mouse_button_named(rest);
  }
  if (lower.starts_with("pad:")) {
    return pad_button_named(rest);
  }
  return failure("`{}` names no device; start it with `key:`, `mouse:` or `pad:`", name);
}

}  // namespace apsis::platform
