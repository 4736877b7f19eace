#pragma once

#include "lang/ir/passes/access.h"

namespace apsis::lang::ir {

/// Where the values that a function owns are still needed. Using a borrow or an address uses what
/// it lies in.
class Lifetimes {
 public:
  Lifetimes(const Unit& unit, const Function& function);

  bool is_owned(SlotId slot) const { return slot && is_owned_[slot.index]; }

  /// The owned slots whose values an instruction needs, in order.
  std::vector<SlotId> used_by(const Instruction& instruction) const;

  /// Those needed from the start of a block on, in order.
  const std::vector<SlotId>& live_into(BlockId block) const { return live_[block.index]; }

  /// Whether nothing after an instruction looks at a direct path before it is overwritten or gone.
  bool is_last_use(const Path& path, Position position) const;

  const Paths paths;

 private:
  enum class Fate : uint8_t { unknown, used, gone };

  void find_live();
  Fate fate_of(const Path& path, const Instruction& instruction) const;

  const Function& function_;
  std::vector<bool> is_owned_;
  std::vector<std::vector<SlotId>> live_;
};

}  // namespace apsis::lang::ir
