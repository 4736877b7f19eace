#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/solver/group.h"
#include "physics/solver/softness.h"
#include "physics/state/state.h"
#include "physics/step/boxes.h"

// The solver works on each body's change of velocity since the step began, scaled by the root of
// its mass and inertia. In those coordinates a row of a constraint is also its own response, bodies
// that cannot be pushed are just zeros, and a shared speed, however great, costs no precision.

namespace apsis::physics {

enum class Pass : uint8_t {
  // Over bodies.
  load_bodies,
  accelerate,
  drift,
  store_bodies,

  // Over blocks in any order.
  prepare,
  store_impulses,

  // Over blocks, one colour at a time.
  warm_start,
  /// Pushes errors out, with soft rows.
  solve,
  /// Takes the speed of that push away again, and applies friction.
  relax,
  bounce,
};

/// A scaled linear velocity and a scaled angular one, each padded to four floats.
struct alignas(32) Slot {
  std::array<float, 8> values;
};

struct alignas(64) CacheLine {
  std::array<float, Block::width> values;
};

struct LinkOutput {
  std::vector<Impact> impacts;

  /// Contacts that have begun or ceased to touch.
  std::vector<uint32_t> toggled;
};

struct BodyOutput {
  std::vector<BoxChange> boxes;

  /// Bodies that left the path along which their contacts were sought.
  std::vector<uint32_t> swerved;

  /// Whether any of the bodies has its turns composed.
  bool whirls = false;
};

/// What solving one group gives besides the new state, by block.
struct Outputs {
  std::vector<LinkOutput> of_links;
  std::vector<BodyOutput> of_bodies;
};

/// All that a pass over one group works on.
struct Solving {
  State& state;
  const Group& group;
  std::span<const uint32_t> bodies;
  const Tuning& tuning;
  Outputs& outputs;

  Slot* velocities;

  /// What gravity and other forces add in a sub-step.
  Slot* kicks;

  /// The velocities as the sub-step began.
  Slot* begun;

  /// The sums of the velocities with which the bodies have drifted.
  Slot* travels;

  CacheLine* rows;
};

/// `begin` and `end` count blocks of slots.
void run_body_pass(const Solving& solving, Pass pass, uint32_t begin, uint32_t end);

/// `substep` counts from 0.
void run_contact_pass(const Solving& solving, Pass pass, uint32_t substep, uint32_t block);
void run_joint_pass(const Solving& solving, Pass pass, uint32_t substep, uint32_t block);

/// How much room the rows of a block take.
size_t contact_block_lines();
size_t joint_block_lines(JointKind kind);

}  // namespace apsis::physics
