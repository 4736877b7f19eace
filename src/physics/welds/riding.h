#pragma once

#include "base/jobs.h"
#include "physics/state/state.h"

// How the members of assemblies take part in a step.

namespace apsis::physics {

/// The moments of inertia that these roots stand for; zero for a body that keeps its spin.
inline DVec3 inertia_of(const Vec3& root_inverse_inertia) {
  const DVec3 roots(root_inverse_inertia);
  return roots == DVec3(0) ? roots : 1.0 / (roots * roots);
}

inline Vec3 angular_momentum_of(const Body& body, const Vec3& root_inverse_inertia) {
  const DVec3 spin(conjugate(body.rotation) * body.angular_velocity);
  return body.rotation * Vec3(spin * inertia_of(root_inverse_inertia));
}

/// Before the solver: gives each carrier the gravity and forces of its members.
void load_carriers(State& state, Jobs& jobs);

/// After it: moves the members with their leaders, and finds the loads on their welds.
void follow_leaders(State& state, Jobs& jobs);

/// For a leader whose pose or velocity has been changed between steps.
void bring_members(State& state, const Assembly& assembly);

}  // namespace apsis::physics
