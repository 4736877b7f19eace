#include "lang/ir/passes/walk.h"

namespace apsis::lang::ir {
namespace {

/// In instructions, so that time stays linear.
constexpr int max_walked = 4000;

}  // namespace

BackwardWalk::BackwardWalk(const Function& function)
    : function_(function), predecessors_(predecessors_of(function)) {
  for (const Block& block : function.blocks) {
    marks_.emplace_back(block.instructions.size());
  }
}

bool BackwardWalk::run(SlotId slot, std::vector<Position> uses,
                       FunctionRef<bool(const Instruction&)> passes) {
  ++run_;
  int budget = max_walked;
  while (!uses.empty()) {
    Position position = uses.back();
    uses.pop_back();
    if (position.index == 0) {
      if (position.block == 0) {
        return false;
      }
      for (const uint32_t before : predecessors_[position.block]) {
        uses.push_back(end_of(function_, before));
      }
      continue;
    }
    --position.index;
    const Instruction& instruction = at(function_, position);
    if (std::exchange(marks_[position.block][position.index], run_) == run_ ||
        defined_by(function_, instruction) == slot) {
      continue;
    }
    if (--budget < 0 || !passes(instruction)) {
      return false;
    }
    uses.push_back(position);
  }
  return true;
}

}  // namespace apsis::lang::ir
