#pragma once

#include "lang/ir/passes/liveness.h"

namespace apsis::lang::ir {

/// Where the values that a function owns are still needed. Using a borrow or an address uses what
/// it lies in.
class Lifetimes {
 public:
  Lifetimes(const Unit& unit, const Function& function);

  bool is_owned(SlotId slot) const;

  /// The owned slots whose buffers an instruction needs, in order.
  std::vector<SlotId> used_by(const Instruction& instruction) const {
    return roots_of(instruction, true);
  }

  /// By `used_by`. A slot's own bits may still be read after it is released.
  const Liveness& counts() const { return counts_; }

  /// Whether nothing after an instruction looks at a named path before it is overwritten or gone.
  bool is_last_use(const Path& path, Position position) const;

  const Paths paths;

 private:
  enum class Fate : uint8_t { unknown, used, gone };

  std::vector<SlotId> roots_of(const Instruction& instruction, bool only_deep) const;

  /// What is lent outlives the function, and an array's items may outlive the array.
  bool ends_with_root(const Path& path) const;
  Fate fate_of(const Path& path, const Instruction& instruction) const;

  const Unit& unit_;
  const Function& function_;
  Liveness counts_;
  Liveness bits_;
};

}  // namespace apsis::lang::ir
