#include "lang/ir/passes/passes.h"
#include "lang/ir/passes/walk.h"

namespace apsis::lang::ir {
namespace {

/// The `copy` that ends a block, if it sets a counted enum that the compiler made up and then
/// jumps. That is how an inlined function gives an optional.
const Instruction* final_copy(const Unit& unit, const Function& function, const Block& block) {
  if (block.next.size() != 1 || block.instructions.size() < 2) {
    return nullptr;
  }
  const Instruction& copy = block.instructions[block.instructions.size() - 2];
  if (!is_copy(copy, Transfer::value) || !defined_by(function, copy)) {
    return nullptr;
  }
  const Slot& slot = function.slots[copy.target.slot];
  return slot.name.empty() && unit[slot.type].is_enum && unit[slot.type].is_counted ? &copy
                                                                                    : nullptr;
}

/// Where a block goes if all that it does is to test which variant `tested` holds.
BlockId outcome(const Function& function, const std::vector<Usage>& usage, const Block& block,
                const Place& tested, uint32_t variant) {
  const std::vector<Instruction>& code = block.instructions;
  if (code.size() != 3 || code[0].op != Op::variant || code[0].operands[0] != tested ||
      code[1].op != Op::operation || static_cast<Operation>(code[1].id) != Operation::equal ||
      code[1].operands[0] != code[0].target || code[2].op != Op::branch ||
      code[2].operands[0] != code[1].target) {
    return {};
  }
  const Slot& wanted = function.slots[code[1].operands[1].slot];
  if (wanted.storage != Storage::number || usage[code[0].target.slot.index].uses.size() != 1 ||
      usage[code[1].target.slot.index].uses.size() != 1) {
    return {};
  }
  return block.next[wanted.value == variant ? 0 : 1];
}

bool skip_tests(const Unit& unit, Function& function) {
  const std::vector<Usage> usage = find_usage(unit, function);
  const Edges predecessors = predecessors_of(function);
  bool has_changed = false;
  for (Block& block : function.blocks) {
    const Instruction* copy = final_copy(unit, function, block);
    if (copy == nullptr || block.instructions.size() < 3) {
      continue;
    }
    const Instruction& make = block.instructions[block.instructions.size() - 3];
    if (make.op != Op::make || make.target != copy->operands[0]) {
      continue;
    }
    // Skipping the head of a loop would give the loop a second way in.
    for (BlockId& next = block.next[0]; predecessors[next.index].back() < next.index;) {
      const BlockId after =
          outcome(function, usage, function.blocks[next.index], copy->target, make.id);
      if (!after) {
        break;
      }
      next = after;
      has_changed = true;
    }
  }
  return has_changed;
}

void drop_unread_copies(const Unit& unit, Function& function) {
  const std::vector<Usage> usage = find_usage(unit, function);
  BackwardWalk walk(function);
  std::vector<Block*> unread;
  for (uint32_t index = 0; index < function.blocks.size(); ++index) {
    const Instruction* copy = final_copy(unit, function, function.blocks[index]);
    if (copy == nullptr) {
      continue;
    }
    const Usage& own = usage[copy->target.slot.index];
    if (!own.is_changed &&
        walk.run(copy->target.slot, own.uses, [](const Instruction&) { return true; }) &&
        !walk.has_seen({index, end_of(function, index).index - 2})) {
      unread.push_back(&function.blocks[index]);
    }
  }
  for (Block* block : unread) {
    block->instructions.erase(block->instructions.end() - 2);
  }
}

}  // namespace

bool skip_known_tests(const Unit& unit, Function& function) {
  if (!skip_tests(unit, function)) {
    return false;
  }
  // Before blocks are joined, each copy still ends its own.
  sort_blocks(function);
  drop_unread_copies(unit, function);
  tidy(function);
  return true;
}

}  // namespace apsis::lang::ir
