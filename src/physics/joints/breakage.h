#pragma once

#include <vector>

#include "physics/solver/plan.h"
#include "physics/state/state.h"

namespace apsis::physics {

/// Finds the joints that a step has overloaded.
///
/// The solver holds a joint whatever that takes, so a flimsy fence would stop a lorry dead before
/// it fell over. The bodies around a broken joint therefore keep only as much of the step's change
/// of velocity as its strength could have caused, and meet again in the next step without it.
class Breakage {
 public:
  /// Call it before the solver.
  void note_velocities(const State& state, const Plan& plan);

  /// Fills `JointTables::broken`. The caller then removes those joints.
  void find(State& state, const Plan& plan) const;

 private:
  struct Unhindered {
    Vec3 velocity;
    Vec3 angular_velocity;
  };

  /// What each of `Plan::bodies` would end the step with if it touched nothing.
  std::vector<Unhindered> unhindered_;
};

}  // namespace apsis::physics
