#pragma once

#include "base/math.h"

namespace apsis::physics {

/// Makes a constraint act as a damped spring, whatever masses it joins. See Catto, "Soft
/// Constraints", GDC 2011.
struct Softness {
  Softness(double hertz, double damping_ratio, double substep) {
    const double frequency = 2 * pi * hertz;
    const double damping = 2 * damping_ratio + substep * frequency;
    const double stiffness = substep * frequency * damping;
    bias_rate = static_cast<float>(frequency / damping);
    mass_scale = static_cast<float>(stiffness / (1 + stiffness));
  }

  /// The speed asked for by each metre of error, per second.
  float bias_rate;

  /// The part of the rigid answer that is applied. The same part of the old impulse is kept.
  float mass_scale;
};

/// How the solver is tuned for a length of sub-step.
struct Tuning {
  // Each frequency is a part of the sub-step rate. Higher ones sag less and ring more.
  explicit Tuning(double seconds)
      : substep(static_cast<float>(seconds)),
        contact(0.2 / seconds, 5, seconds),
        fixed_contact(0.3 / seconds, 5, seconds),
        joint(0.25 / seconds, 1, seconds) {}

  /// The fastest that overlapping bodies are moved apart, in m/s. They do not keep that speed.
  static constexpr float push_out_speed = 3;

  /// The same for a joint that has been pulled apart, in m/s or rad/s. Faster would fling bodies
  /// about when one of them is moved by hand; slower would let a heavy load stretch a chain.
  static constexpr float pull_in_speed = 40;

  /// The slowest approach that is reported as an impact, in m/s.
  static constexpr float impact_speed = 0.1F;

  /// A contact's points are solved again while that changes their speeds by more than this, in m/s.
  /// The limit doubles each time. A higher one is quicker, and sets stacks swaying.
  static constexpr float settled_speed = 0.001F;

  /// A point has met the other body if it ends the step this near, in metres.
  static constexpr float touching = 0.002F;

  float substep;
  Softness contact;

  /// For contacts with what cannot be pushed.
  Softness fixed_contact;
  Softness joint;
};

}  // namespace apsis::physics
