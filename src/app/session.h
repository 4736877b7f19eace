#pragma once

#include "app/controls.h"
#include "app/driving.h"
#include "view/view.h"
#include "world/report.h"

namespace apsis::app {

/// A world being played. Each frame is one `read`, any number of `step`s and one `update`. It reads
/// no clock or device, so a window, a headless run and a test all drive it alike.
class Session {
 public:
  /// The references must outlive it.
  Session(world::World& world, Bindings bindings, render::Renderer& renderer, Jobs& jobs);

  /// Takes in what the player did during a frame that lasted `seconds`.
  void read(const platform::Input& input, double seconds);

  void step();

  /// Readies the view to draw `fraction` of the way through the last step, in `size` pixels.
  void update(double fraction, glm::ivec2 size);

  const Bindings& bindings() const { return controls_.bindings(); }
  view::View& view() { return view_; }
  double step_seconds() const { return world_.step_seconds(); }
  double mean_step_milliseconds() const { return timer_.mean_milliseconds(); }

 private:
  world::World& world_;
  Jobs& jobs_;
  Controls controls_;
  Driving driving_;
  view::View view_;
  world::StepTimer timer_;
  double frame_seconds_ = 0;
};

}  // namespace apsis::app
