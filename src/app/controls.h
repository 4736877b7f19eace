#pragma once

#include "app/bindings.h"
#include "physics/character/motor.h"
#include "view/shot.h"

namespace apsis::app {

/// Turns buttons and mouse motion, read once a frame, into a character's input for each step.
/// A frame may have any number of steps, and no turn or jump is lost or repeated.
class Controls {
 public:
  /// In m/s.
  static constexpr float walking_speed = 4.5F;
  static constexpr float running_speed = 8;

  /// In radians for each count of the mouse, and for each second that a button is held.
  static constexpr double mouse_turn = 0.0025;
  static constexpr double button_turn = 2;

  /// How long a jump that is asked for in the air waits for the ground, in seconds.
  static constexpr double jump_patience = 0.15;

  explicit Controls(Bindings bindings) : bindings_(std::move(bindings)) {}

  const Bindings& bindings() const { return bindings_; }

  /// Takes in a frame that lasted `seconds`, and returns what it does to the view.
  view::Look read(const platform::Input& input, double seconds);

  /// The input for a step of `seconds`.
  physics::CharacterInput take_step(bool is_grounded, double seconds);

  /// How much of the turning asked for is yet to show, `fraction` of the way through the last step.
  double turn_ahead(double fraction) const { return turn_to_come_ + last_turn_ * (1 - fraction); }

 private:
  Bindings bindings_;
  Vec2 move_{0};
  double turn_to_come_ = 0;
  double last_turn_ = 0;

  /// How much longer a jump will wait.
  double jump_wait_ = 0;
};

}  // namespace apsis::app
