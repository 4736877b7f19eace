#pragma once

#include "lang/ir/passes/walk.h"

namespace apsis::lang::ir {

/// Tells whether a copy would stay equal to its source for as long as it is used. The function may
/// change meanwhile, so long as no instruction moves and none writes anything new.
class Stability {
 public:
  Stability(const Unit& unit, const Function& function);

  /// Whether an instruction gives a slot the only value that it ever has.
  bool fixes_a_slot(const Instruction& instruction) const;

  /// The uses of a slot that need more than its own bits.
  std::vector<Position> deep_uses(SlotId slot) const;

  /// Of a `copy` that fixes a slot. If `in_place`, the source must also stay where it is. If not,
  /// the slot has bits of its own, and only what they refer to must stay.
  bool holds(const Instruction& copy, bool in_place);

  /// Whether nothing changes `source` between where a slot is set and some of its uses.
  bool holds(SlotId slot, const std::vector<Position>& uses, const Path& source, bool in_place);

  /// Whether a slot has been set on every way to some instructions.
  bool has_value_at(SlotId slot, const std::vector<Position>& positions);

  const std::vector<Usage> usage;
  Paths paths;

 private:
  bool disturbs(const Instruction& instruction, const Path& source, bool in_place) const;

  const Unit& unit_;
  const Function& function_;
  BackwardWalk walk_;
};

}  // namespace apsis::lang::ir
