#pragma once

#include <vector>

#include "view/shot.h"
#include "world/pose_history.h"

namespace apsis::view {

/// Frames a scene that has no camera or character. It shows the dynamic bodies, with the joints,
/// ground and scenery near them, or else everything. It holds still until most of those bodies
/// would leave the picture, and then follows them.
class OrbitCamera {
 public:
  explicit OrbitCamera(const world::World& world);

  void move(const Look& look);

  /// `aspect` is the picture's width over its height.
  Shot frame(const world::PoseHistory& history, double fraction, double aspect);

 private:
  struct Subject {
    Entity entity;

    /// The middle of its shape, in its own coordinates.
    DVec3 center;
  };

  DVec3 middle_of_subjects(const world::PoseHistory& history, double fraction) const;

  std::vector<Subject> subjects_;

  /// The ball that is kept in the picture.
  DVec3 focus_{0};
  double radius_ = 1;

  DVec3 up_{0, 1, 0};
  Look look_{.turn = degrees(28), .pitch = degrees(-22)};
};

}  // namespace apsis::view
