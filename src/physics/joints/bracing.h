#pragma once

#include <cstdint>
#include <vector>

#include "physics/state/state.h"

namespace apsis::physics {

/// Tension turns a link back into line like a spring. On a light link under a heavy load that is
/// too quick for the sub-steps, and the chain would shake itself apart. For as long as this exists,
/// such links have just enough more inertia to be stable, which is next to none beside the load's.
/// See Andrews, Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody
/// Dynamics", 2017.
class Bracing {
 public:
  /// A joint's strain is the square of the angle, in radians, through which its tension would make
  /// a body's swing advance in a sub-step. The solver marks the joints whose strain passes this.
  static constexpr float most_strain = 0.3F;

  explicit Bracing(State& state);
  Bracing(const Bracing&) = delete;
  Bracing& operator=(const Bracing&) = delete;
  ~Bracing();

 private:
  struct Braced {
    uint32_t body;
    Vec3 root_inverse_inertia;
  };

  State& state_;
  std::vector<Braced> braced_;
};

}  // namespace apsis::physics
