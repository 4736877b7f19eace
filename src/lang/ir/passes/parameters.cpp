#include "lang/ir/passes/access.h"
#include "lang/ir/passes/passes.h"

namespace apsis::lang::ir {
namespace {

/// Whether a run can give its result without passing through any of some blocks.
bool can_avoid(const Function& function, std::vector<bool> is_closed) {
  std::vector<BlockId> waiting{{0}};
  while (!waiting.empty()) {
    const uint32_t index = waiting.back().index;
    waiting.pop_back();
    if (is_closed[index]) {
      continue;
    }
    is_closed[index] = true;
    const Block& block = function.blocks[index];
    if (block.instructions.back().op == Op::give) {
      return true;
    }
    waiting.insert(waiting.end(), block.next.begin(), block.next.end());
  }
  return false;
}

class ParameterChoice {
 public:
  ParameterChoice(const Unit& unit, Function& function)
      : unit_(unit),
        function_(function),
        paths_(function),
        usage_(find_usage(unit, function)),
        kept_in_(function.parameters.size(), std::vector<bool>(function.blocks.size())) {}

  void run() {
    for (uint32_t block = 0; block < function_.blocks.size(); ++block) {
      for (const Instruction& instruction : function_.blocks[block].instructions) {
        for (size_t operand = 0; operand < instruction.operands.size(); ++operand) {
          consider(instruction, operand, block);
        }
      }
    }
    for (uint32_t slot = 0; slot < function_.parameters.size(); ++slot) {
      if (std::ranges::count(kept_in_[slot], true) > 0 && !can_avoid(function_, kept_in_[slot])) {
        function_.parameters[slot] = Passing::owned;
      }
    }
  }

 private:
  void consider(const Instruction& instruction, size_t operand, uint32_t block) {
    const Place& place = instruction.operands[operand];
    const uint32_t root = paths_.root_of(place.slot).index;
    if (root >= function_.parameters.size() || function_.parameters[root] != Passing::borrowed ||
        passing_of(unit_, function_, instruction, operand) != Passing::owned ||
        !unit_[unit_.type_of(function_, place)].is_counted) {
      return;
    }
    const Path path = paths_.of(place);
    const bool is_whole = path.is_exact && path.steps.empty();
    const SlotId copy = defined_by(function_, instruction);
    const bool is_changed =
        instruction.op == Op::call ? is_whole : copy && usage_[copy.index].is_changed;
    if (is_changed && path.is_direct()) {
      function_.parameters[root] = Passing::owned;
    } else if (is_whole) {
      kept_in_[root][block] = true;
    }
  }

  const Unit& unit_;
  Function& function_;
  Paths paths_;
  std::vector<Usage> usage_;

  /// For each parameter, the blocks that store it or give it.
  std::vector<std::vector<bool>> kept_in_;
};

}  // namespace

void choose_owned_parameters(const Unit& unit, Function& function) {
  ParameterChoice(unit, function).run();
}

}  // namespace apsis::lang::ir
