#include "platform/input.h"

#include <algorithm>

namespace apsis::platform {

void Input::press(Button button) {
  if (held_.insert(button).second) {
    presses_.push_back(button);
  }
}

int Input::presses(Button button) const {
  return static_cast<int>(std::ranges::count(presses_, button));
}

void Input::forget_events() {
  presses_.clear();
  mouse_motion_ = DVec2(0);
}

}  // namespace apsis::platform
