#include "app/controls.h"

#include <algorithm>
#include <utility>

namespace apsis::app {

view::Look Controls::read(const platform::Input& input, double seconds) {
  // A tap that falls within one slow frame counts for that frame.
  const auto strength = [&](Action action) {
    return bindings_.is_held(action, input) || bindings_.presses(action, input) > 0 ? 1.0 : 0.0;
  };
  const auto axis = [&](Action less, Action more) { return strength(more) - strength(less); };

  const Vec2 heading(axis(Action::left, Action::right), axis(Action::back, Action::forward));
  const float speed = bindings_.is_held(Action::run, input) ? running_speed : walking_speed;
  move_ = heading * (speed / std::max(length(heading), 1.0F));
  if (bindings_.presses(Action::jump, input) > 0) {
    jump_wait_ = jump_patience;
  }

  const DVec2 by_buttons(axis(Action::turn_right, Action::turn_left),
                         axis(Action::look_down, Action::look_up));
  const DVec2 angles = by_buttons * (button_turn * seconds) - input.mouse_motion() * mouse_turn;
  turn_to_come_ = std::remainder(turn_to_come_ + angles.x, 2 * pi);
  return {.turn = angles.x, .pitch = angles.y, .zoom = heading.y * seconds};
}

physics::CharacterInput Controls::take_step(bool is_grounded, double seconds) {
  const bool jumps = jump_wait_ > 0;
  jump_wait_ = is_grounded ? 0 : jump_wait_ - seconds;
  last_turn_ = std::exchange(turn_to_come_, 0);
  return {.move = move_, .turn = static_cast<float>(last_turn_), .jump = jumps};
}

}  // namespace apsis::app
