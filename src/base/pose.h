#pragma once

#include "base/math.h"

namespace apsis {

/// A position and rotation: takes points from a thing's own coordinates to those around it.
template <typename T>
struct BasicPose {
  using Vector = glm::vec<3, T>;

  Vector position{0};
  glm::qua<T> rotation{1, 0, 0, 0};

  Vector to_outer(const Vector& point) const { return position + rotation * point; }
  Vector to_local(const Vector& point) const { return conjugate(rotation) * (point - position); }

  BasicPose to_outer(const BasicPose& pose) const {
    return {to_outer(pose.position), rotation * pose.rotation};
  }

  BasicPose to_local(const BasicPose& pose) const {
    return {to_local(pose.position), conjugate(rotation) * pose.rotation};
  }

  BasicPose inverse() const { return to_local(BasicPose{}); }

  bool operator==(const BasicPose&) const = default;
};

/// A place in a world, to well under a millimetre anywhere in a solar system.
using Pose = BasicPose<double>;

/// A place relative to something nearby.
using LocalPose = BasicPose<float>;

inline LocalPose to_floats(const Pose& pose) {
  return {Vec3(pose.position), Quat(pose.rotation)};
}

inline Pose to_doubles(const LocalPose& pose) {
  return {DVec3(pose.position), normalize(DQuat(pose.rotation))};
}

}  // namespace apsis
