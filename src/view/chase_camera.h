#pragma once

#include "view/shot.h"
#include "world/world.h"

namespace apsis::view {

/// Follows a vehicle from behind and above. It stays level with gravity however the vehicle rolls,
/// and swings round after it in a turn.
class ChaseCamera {
 public:
  ChaseCamera(const world::World& world, Entity vehicle);

  /// Looks round the vehicle. It eases back behind it.
  void move(const Look& look);

  /// Follows the vehicle to `pose`, `seconds` after the last call.
  Shot follow(const world::World& world, const Pose& pose, double seconds);

 private:
  physics::BodyId body_;

  /// From the vehicle's origin to its farthest tyre, in metres.
  double size_ = 0;

  /// Level with gravity, and facing as the camera does.
  DQuat heading_;
  double pitch_ = degrees(-14);
};

}  // namespace apsis::view
