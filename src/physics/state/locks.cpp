#include "physics/state/locks.h"

namespace apsis::physics {

Locks Locks::plane(const Vec3& normal) {
  // The axis of the world that is nearest the normal turns onto it, so that one along an axis is
  // exact.
  const Vec3 size = abs(normal);
  const int flat_axis = size.x > size.y ? 0 : 1;
  const int axis = size.z >= size[flat_axis] ? 2 : flat_axis;
  DVec3 nearest(0);
  nearest[axis] = std::copysign(1.0F, normal[axis]);
  Locks locks{.rotation = glm::bvec3(true), .axes = Quat(0, 0, 0, 0)};
  locks.translation[axis] = true;
  locks.rotation[axis] = false;
  if (is_finite(normal) && normal != Vec3(0)) {
    locks.axes = Quat(rotation_by(turn_between(nearest, DVec3(normal))));
  }
  return locks;
}

void set_locks(State& state, Body& body, const Locks& locks) {
  if (body.lock > 0) {
    state.locks.remove(static_cast<uint32_t>(std::exchange(body.lock, 0.0F)));
  }
  if (!locks.any()) {
    return;
  }
  const DMat3 axes = mat3_cast(normalize(DQuat(locks.axes)));
  const glm::ivec3 held(locks.translation);
  const bool is_mostly_free = held.x + held.y + held.z <= 1;
  Lock lock{.keeps = is_mostly_free ? 1.0F : 0, .axes = locks.axes};
  for (int axis = 0; axis < 3; ++axis) {
    if (locks.translation[axis] == is_mostly_free) {
      lock.axis = Vec3(axes[axis]);
    }
    lock.free_spins[axis] = locks.rotation[axis] ? Vec3(0) : Vec3(axes[axis]);
  }
  lock.held = Vec3(held);
  body.lock = static_cast<float>(state.locks.add(lock));
  enforce_lock(state, body);
}

Locks locks_of(const State& state, const Body& body) {
  if (body.lock == 0) {
    return {};
  }
  const Lock& lock = state.locks[static_cast<uint32_t>(body.lock)];
  const auto is_held = [&](size_t axis) { return lock.free_spins[axis] == Vec3(0); };
  return {glm::bvec3(lock.held), glm::bvec3(is_held(0), is_held(1), is_held(2)), lock.axes};
}

void enforce_lock(State& state, Body& body) {
  if (body.lock == 0) {
    return;
  }
  Lock& lock = state.locks[static_cast<uint32_t>(body.lock)];
  body.velocity = lock.free_part(body.velocity);
  const bool keeps_spin = body.root_inverse_inertia == Vec3(0);
  Vec3 spin(0);
  // Gram and Schmidt's method, with kinetic energy as the measure of length.
  std::array<Vec3, 3> scaled{};
  for (size_t index = 0; index < 3; ++index) {
    Vec3 axis = lock.free_spins[index];
    spin += axis * dot(axis, body.angular_velocity);
    lock.spins[index] = glm::vec4(0);
    if (axis != Vec3(0) && !keeps_spin) {
      Vec3 own = (conjugate(body.rotation) * axis) / body.root_inverse_inertia;
      for (size_t earlier = 0; earlier < index; ++earlier) {
        const float shared = dot(own, scaled[earlier]);
        own -= scaled[earlier] * shared;
        axis -= Vec3(lock.spins[earlier]) * shared;
      }
      scaled[index] = own / length(own);
      lock.spins[index] = glm::vec4(axis / length(own), 0);
    }
  }
  body.angular_velocity = spin;
}

}  // namespace apsis::physics
