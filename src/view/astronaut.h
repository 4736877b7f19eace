#pragma once

#include <vector>

#include "render/object.h"

namespace apsis::view {

/// How a walker is holding itself.
struct Gait {
  /// Eases towards walking at `velocity` over the ground, which is in the character's axes and in
  /// its heights per second.
  void advance(const DVec3& velocity, bool is_grounded, double seconds);

  /// How far the body is turned to the left of where the character faces, in radians.
  double heading = 0;

  /// In radians; a whole turn is two paces.
  double phase = 0;

  /// How far the legs swing each way, in radians.
  double swing = 0;

  /// From 0 on the ground to 1 in the air.
  double flight = 0;
};

/// The parts of a small astronaut who stands on the origin, `height` metres tall, and faces -z.
/// There are always as many, in the same order.
std::vector<render::Object> astronaut(const Gait& gait, double height,
                                      const render::Material& suit);

}  // namespace apsis::view
