#pragma once

#include <set>
#include <vector>

#include "base/math.h"
#include "platform/button.h"

namespace apsis::platform {

/// What is held now, and all that has happened since `forget_events`. A tap that begins and ends
/// between two looks still shows in `presses`.
class Input {
 public:
  void press(Button button);
  void release(Button button) { held_.erase(button); }
  void release_all() { held_.clear(); }
  void move_mouse(const DVec2& motion) { mouse_motion_ += motion; }

  bool is_held(Button button) const { return held_.contains(button); }
  int presses(Button button) const;

  /// In the mouse's own counts, to the right and down. It moves only while it is captured.
  DVec2 mouse_motion() const { return mouse_motion_; }

  void forget_events();

 private:
  std::set<Button> held_;
  std::vector<Button> presses_;
  DVec2 mouse_motion_{0};
};

}  // namespace apsis::platform
