#pragma once

#include <optional>

#include "app/bindings.h"
#include "world/world.h"

namespace apsis::app {

/// Turns buttons into a vehicle's input for each step. Buttons are all or nothing, so it turns the
/// wheel gradually, and less far at speed.
class Driving {
 public:
  void read(const Bindings& bindings, const platform::Input& input);

  /// None while the player leaves the vehicle alone.
  std::optional<physics::VehicleInput> take_step(const world::World& world, Entity vehicle);

 private:
  /// Forwards and to the left, from -1 to 1.
  float pedal_ = 0;
  float wheel_ = 0;
  bool pulls_handbrake_ = false;

  float steering_ = 0;
};

}  // namespace apsis::app
