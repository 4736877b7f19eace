#pragma once

#include <vector>

#include "base/jobs.h"
#include "physics/solver/passes.h"
#include "physics/solver/plan.h"

namespace apsis::physics {

/// Memory for solving one group at a time.
struct Workspace {
  std::vector<Slot> slots;
  std::vector<CacheLine> rows;
};

/// Moves the dynamic bodies that are awake through a step, under their contacts and joints. It
/// keeps only memory between steps.
class Solver {
 public:
  void solve(State& state, const Plan& plan, Jobs& jobs);

  /// The bodies that the last solve turned far from their paths.
  std::span<const uint32_t> swerved() const { return swerved_; }

 private:
  /// For groups that the threads share.
  Workspace workspace_;

  /// By group.
  std::vector<Outputs> outputs_;
  std::vector<uint32_t> swerved_;
};

}  // namespace apsis::physics
