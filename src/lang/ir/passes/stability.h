#pragma once

#include "lang/ir/passes/access.h"
#include "lang/ir/passes/graph.h"

namespace apsis::lang::ir {

/// Tells whether a copy would stay equal to its source for as long as it is used. The function may
/// change meanwhile, so long as no instruction moves and none writes anything new.
class Stability {
 public:
  Stability(const Unit& unit, const Function& function);

  /// Whether an instruction gives a slot the only value that it ever has.
  bool fixes_a_slot(const Instruction& instruction) const;

  /// Of a `copy` that fixes a slot. If `in_place`, the source must also stay where it is.
  bool holds(Position copy, bool in_place);

  const std::vector<Usage> usage;
  Paths paths;

 private:
  struct Question {
    Position copy;
    Path source;
    bool in_place;
  };

  bool disturbs(const Instruction& instruction, const Question& question) const;

  /// Looks back from an instruction to the copy or the start of the block.
  bool scan(Position end, const Question& question, std::vector<Position>& waiting);

  const Unit& unit_;
  const Function& function_;
  Edges predecessors_;

  /// How much of each block the present question has looked at.
  std::unordered_map<uint32_t, uint32_t> scanned_;
  int64_t budget_ = 0;
};

}  // namespace apsis::lang::ir
