#pragma once

#include "lang/ir/passes/access.h"
#include "lang/ir/passes/graph.h"

namespace apsis::lang::ir {

/// Where the values that a function owns are still needed. Using a borrow or an address uses what
/// it lies in.
class Lifetimes {
 public:
  Lifetimes(const Unit& unit, const Function& function);

  bool is_owned(SlotId slot) const { return slot && is_owned_[slot.index]; }

  /// The owned slots whose values an instruction needs, in order.
  std::vector<SlotId> used_by(const Instruction& instruction) const;

  /// Whether a slot's value is needed from the start of a block on.
  bool is_live_into(BlockId block, SlotId slot) const;

  /// Those that are live into one block but not into another.
  std::vector<SlotId> live_only_into(BlockId block, BlockId other) const;

  /// Whether nothing after an instruction looks at a named path before it is overwritten or gone.
  bool is_last_use(const Path& path, Position position) const;

  const Paths paths;

 private:
  enum class Fate : uint8_t { unknown, used, gone };

  void find_live();
  uint32_t bit_for(SlotId slot);

  /// Takes what is live back through each block once. Gives whether that added any.
  bool spread_live(const Edges& defined_in);

  /// What is lent outlives the function, and an array's items may outlive the array.
  bool ends_with_root(const Path& path) const;
  Fate fate_of(const Path& path, const Instruction& instruction) const;

  const Function& function_;
  std::vector<bool> is_owned_;

  /// The slots that outlive a block, and for each slot which of those it is.
  std::vector<SlotId> lasting_;
  std::vector<uint32_t> bits_;

  /// For each block, a bit for each lasting slot.
  std::vector<std::vector<uint64_t>> live_;
};

}  // namespace apsis::lang::ir
