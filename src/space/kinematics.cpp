#include "space/kinematics.h"

namespace apsis::space {

DVec3 Kinematics::velocity_at(const DVec3& point) const {
  return velocity + cross(angular_velocity, point - pose.position - pose.rotation * center);
}

Kinematics Kinematics::to_outer(const Kinematics& local) const {
  const DVec3 lever = pose.rotation * (local.outer_center() - center);
  return {pose.to_outer(local.pose),
          velocity + cross(angular_velocity, lever) + pose.rotation * local.velocity,
          angular_velocity + pose.rotation * local.angular_velocity, local.center};
}

Kinematics Kinematics::to_local(const Kinematics& outer) const {
  const DVec3 lever = (outer.pose.position - pose.position) +
                      (outer.pose.rotation * outer.center - pose.rotation * center);
  const DQuat inward = conjugate(pose.rotation);
  return {pose.to_local(outer.pose),
          inward * (outer.velocity - velocity - cross(angular_velocity, lever)),
          inward * (outer.angular_velocity - angular_velocity), outer.center};
}

Kinematics Kinematics::after(double seconds) const {
  Kinematics later = *this;
  later.pose.position += velocity * seconds;
  if (is_turning()) {
    later.pose.rotation = rotation_by(angular_velocity * seconds) * pose.rotation;
    later.pose.position += pose.rotation * center - later.pose.rotation * center;
  }
  return later;
}

}  // namespace apsis::space
