#pragma once

#include "lang/ir/passes/access.h"
#include "lang/ir/passes/graph.h"

namespace apsis::lang::ir {

/// Which slots' values are needed from the start of each block on.
class Liveness {
 public:
  /// It knows only of the slots that `used_by` gives.
  Liveness(const Function& function, FunctionRef<std::vector<SlotId>(const Instruction&)> used_by);

  bool is_live_into(BlockId block, SlotId slot) const;

  /// Those that are live into one block but not into another.
  std::vector<SlotId> live_only_into(BlockId block, BlockId other) const;

 private:
  uint32_t bit_for(SlotId slot);

  /// Takes what is live back through each block once. Gives whether that added any.
  bool spread(const Function& function, const Edges& defined_in);

  /// The slots that outlive a block, and for each slot which of those it is.
  std::vector<SlotId> lasting_;
  std::vector<uint32_t> bits_;

  /// For each block, a bit for each lasting slot.
  std::vector<std::vector<uint64_t>> live_;
};

}  // namespace apsis::lang::ir
