#pragma once

#include <array>
#include <vector>

#include "platform/input.h"
#include "world/project.h"

namespace apsis::app {

/// What the built-in controls can do. `[input]` uses the same names.
enum class Action : uint8_t {
  forward,
  back,
  left,
  right,
  turn_left,
  turn_right,
  look_up,
  look_down,
  jump,
  run,
  view,
  quit,
};

/// Which buttons do what.
class Bindings {
 public:
  static constexpr size_t action_count = static_cast<size_t>(Action::quit) + 1;

  /// The defaults, changed by the project's `[input]`. An action that it lists has just the buttons
  /// given, and those lose their default meanings. Fails on a button that does not exist.
  static Checked<Bindings> from(const world::Project& project);

  bool is_held(Action action, const platform::Input& input) const;
  int presses(Action action, const platform::Input& input) const;

 private:
  Bindings() = default;

  std::array<std::vector<platform::Button>, action_count> buttons_;
};

}  // namespace apsis::app
