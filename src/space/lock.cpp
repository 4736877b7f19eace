#include "space/lock.h"

namespace apsis::space {
namespace {

/// The sine of an angle between two directions that is only the rounding of floats.
constexpr double rounding = 1e-6;

Vec3 normal_of(const Vec3& normal) {
  return normal;
}

template <Axis Normal>
Vec3 normal_of(NamedPlane<Normal> /*plane*/) {
  return Mat3(1)[static_cast<int>(Normal)];
}

glm::bvec3 flags_of(const std::vector<Axis>& axes) {
  glm::bvec3 flags(false);
  for (const Axis axis : axes) {
    flags[static_cast<int>(axis)] = true;
  }
  return flags;
}

/// Which of the axes of `locks` `vector` has a part along.
glm::bvec3 parts_of(const DVec3& vector, const physics::Locks& locks) {
  return greaterThan(abs(conjugate(DQuat(locks.axes)) * vector), DVec3(rounding * length(vector)));
}

int count(const glm::bvec3& flags) {
  return static_cast<int>(flags.x) + static_cast<int>(flags.y) + static_cast<int>(flags.z);
}

}  // namespace

physics::Locks locks_of(const Lock& lock) {
  return {flags_of(lock.position), flags_of(lock.rotation), Quat(lock.axes)};
}

Result<physics::Locks> with_plane(const physics::Locks& lock, const Plane& plane) {
  const Vec3 normal = std::visit([](const auto& one) { return normal_of(one); }, plane);
  if (length(normal) < 1e-6F) {
    return failure("`plane` has no length, so it is not a normal; write one such as [0, 0, 1]");
  }
  if (!lock.any()) {
    return physics::Locks::plane(normal);
  }
  const glm::bvec3 along = parts_of(DVec3(normal), lock);
  if (count(along) != 1) {
    return failure("with a `lock`, the normal of `plane` must lie along one of the lock's `axes`");
  }
  return physics::Locks{lock.translation || along, lock.rotation || not_(along), lock.axes};
}

bool forbids(const physics::Locks& locks, const DVec3& velocity) {
  return any(locks.translation && parts_of(velocity, locks));
}

Result<physics::Locks> locks_in_site(physics::Locks locks, const Kinematics& frame) {
  locks.axes = Quat(frame.pose.rotation * DQuat(locks.axes));
  // A frame may turn only about the normal of a plane, or about the one free axis of rotation.
  const glm::bvec3 turn = parts_of(frame.angular_velocity, locks);
  const bool follows_turn =
      !frame.is_turning() ||
      (count(turn) == 1 && (!any(locks.translation) || locks.translation == turn) &&
       (!any(locks.rotation) || locks.rotation == not_(turn)));
  if (!follows_turn || forbids(locks, frame.velocity)) {
    return failure(
        "this body's frame {} against most of the scene in a way that its locks cannot follow; "
        "hold it to that frame with a `joint` instead",
        follows_turn ? "moves" : "turns");
  }
  return locks;
}

}  // namespace apsis::space
