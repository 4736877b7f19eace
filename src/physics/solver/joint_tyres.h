#pragma once

#include "physics/solver/passes.h"

namespace apsis::physics {

/// `run_joint_pass` and `joint_block_lines`, for tyres.
void run_tyre_pass(const Solving& solving, Pass pass, uint32_t substep, uint32_t block);
size_t tyre_block_lines();

}  // namespace apsis::physics
