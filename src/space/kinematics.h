#pragma once

#include "base/pose.h"

namespace apsis::space {

/// Where a thing is and how it moves, as seen from some frame. It is itself a moving, turning
/// frame.
struct Kinematics {
  bool is_turning() const { return angular_velocity != DVec3(0); }

  /// The centre of mass, in outer coordinates.
  DVec3 outer_center() const { return pose.to_outer(center); }

  /// The velocity of the point, fixed to this thing, that is now at `point` in outer coordinates.
  DVec3 velocity_at(const DVec3& point) const;

  /// Takes motion seen from this thing to the frame that this thing is seen from.
  Kinematics to_outer(const Kinematics& local) const;

  /// The inverse of `to_outer`. It subtracts first, so two things far away lose no precision.
  Kinematics to_local(const Kinematics& outer) const;

  /// Where constant velocity and spin take it.
  Kinematics after(double seconds) const;

  Pose pose;

  /// Of the centre of mass, in m/s.
  DVec3 velocity{0};

  /// In rad/s, in outer axes.
  DVec3 angular_velocity{0};

  /// The centre of mass, in the thing's own coordinates.
  DVec3 center{0};
};

}  // namespace apsis::space
