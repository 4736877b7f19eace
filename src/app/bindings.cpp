#include "app/bindings.h"

#include <algorithm>
#include <map>
#include <set>

namespace apsis::app {
namespace {

using platform::Button;

struct Default {
  std::string_view name;
  std::vector<std::string_view> buttons;
};

/// In the order of `Action`.
std::array<Default, Bindings::action_count> defaults() {
  return {{{"forward", {"key:w", "pad:dpad_up"}},
           {"back", {"key:s", "pad:dpad_down"}},
           {"left", {"key:a", "pad:dpad_left"}},
           {"right", {"key:d", "pad:dpad_right"}},
           {"turn_left", {"key:left", "pad:left_shoulder"}},
           {"turn_right", {"key:right", "pad:right_shoulder"}},
           {"look_up", {"key:up"}},
           {"look_down", {"key:down"}},
           {"jump", {"key:space", "pad:a"}},
           {"run", {"key:left_shift", "key:right_shift", "pad:x"}},
           {"view", {"key:v", "pad:y"}},
           {"quit", {"key:escape"}}}};
}

std::vector<Button> buttons_of(const world::Action& action, Errors& errors) {
  std::vector<Button> buttons;
  for (size_t index = 0; index < action.bindings.size(); ++index) {
    if (const Result<Button> button = platform::button_named(action.bindings[index]); !button) {
      errors.push_back({button.error().message, action.locations[index]});
    } else if (std::ranges::count(buttons, *button) == 0) {
      buttons.push_back(*button);
    }
  }
  return buttons;
}

}  // namespace

Checked<Bindings> Bindings::from(const world::Project& project) {
  Errors errors;
  std::map<std::string_view, std::vector<Button>> listed;
  std::set<Button> taken;
  for (const world::Action& action : project.input) {
    const std::vector<Button>& buttons = listed[action.name] = buttons_of(action, errors);
    taken.insert(buttons.begin(), buttons.end());
  }
  if (!errors.empty()) {
    std::ranges::sort(errors, {}, [](const Error& error) {
      return std::pair(error.location.line, error.location.column);
    });
    return tl::unexpected(errors);
  }

  Bindings bindings;
  std::ranges::transform(defaults(), bindings.buttons_.begin(), [&](const Default& action) {
    if (listed.contains(action.name)) {
      return listed[action.name];
    }
    std::vector<Button> buttons;
    for (const std::string_view name : action.buttons) {
      if (const Button button = *platform::button_named(name); !taken.contains(button)) {
        buttons.push_back(button);
      }
    }
    return buttons;
  });
  return bindings;
}

bool Bindings::is_held(Action action, const platform::Input& input) const {
  return std::ranges::any_of(buttons_.at(static_cast<size_t>(action)),
                             [&](Button button) { return input.is_held(button); });
}

int Bindings::presses(Action action, const platform::Input& input) const {
  int count = 0;
  for (const Button button : buttons_.at(static_cast<size_t>(action))) {
    count += input.presses(button);
  }
  return count;
}

}  // namespace apsis::app
