#pragma once

#include <variant>
#include <vector>

#include "base/description_builder.h"
#include "physics/body.h"
#include "space/kinematics.h"

namespace apsis::space {

enum class Axis : uint8_t { x, y, z };

inline Type describe(Of<Axis> /*type*/) {
  return describe_enum<Axis>({{"x", ""}, {"y", ""}, {"z", ""}});
}

template <Axis Normal>
struct NamedPlane {};

template <Axis Normal>
Type describe(Of<NamedPlane<Normal>> /*type*/) {
  return Record<NamedPlane<Normal>>(std::array{"yz", "xz", "xy"}[static_cast<size_t>(Normal)], "");
}

/// A normal, or the name of a plane.
using Plane = std::variant<Vec3, NamedPlane<Axis::z>, NamedPlane<Axis::y>, NamedPlane<Axis::x>>;

struct Lock {
  std::vector<Axis> position;
  std::vector<Axis> rotation;
  DQuat axes{1, 0, 0, 0};
};

inline Type describe(Of<Lock> /*type*/) {
  return Record<Lock>("lock", "Keeps a dynamic body from moving in some ways.")
      .field("position", &Lock::position, "The axes along which its centre of mass cannot move.")
      .field("rotation", &Lock::rotation, "The axes about which it cannot turn.")
      .field("axes", &Lock::axes, "Turns those axes from the ones that its pose is written in.");
}

/// `lock`, and the plane as well.
Result<physics::Locks> with_plane(const physics::Locks& lock, const Plane& plane);
physics::Locks locks_of(const Lock& lock);

/// Whether `locks` forbid any of `velocity`, beyond rounding.
bool forbids(const physics::Locks& locks, const DVec3& velocity);

/// Takes locks from the axes of `frame` to those of the site, from which `frame` is seen. Locks
/// stay fixed in the site, so this fails if the frame moves in a way that they would not follow.
Result<physics::Locks> locks_in_site(physics::Locks locks, const Kinematics& frame);

}  // namespace apsis::space
