#pragma once

#include "lang/ir/passes/access.h"
#include "lang/ir/passes/graph.h"

namespace apsis::lang::ir {

/// Goes back from where a slot is used to where it got its value. No instruction may move while
/// this lasts.
class BackwardWalk {
 public:
  explicit BackwardWalk(const Function& function);

  /// Shows `passes` each instruction on the way, but not the definitions. Fails if that does, if a
  /// way leads out of the function, or if the ways are too long.
  bool run(SlotId slot, std::vector<Position> uses, FunctionRef<bool(const Instruction&)> passes);

  /// Whether the last run came to an instruction, be it a definition.
  bool has_seen(Position position) const { return marks_[position.block][position.index] == run_; }

 private:
  const Function& function_;
  Edges predecessors_;
  std::vector<std::vector<uint32_t>> marks_;
  uint32_t run_ = 0;
};

}  // namespace apsis::lang::ir
