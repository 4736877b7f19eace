#include "lang/ir/passes/access.h"
#include "lang/ir/passes/passes.h"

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

/// The blocks from whose start a slot's value is needed.
std::set<uint32_t> live_blocks(const Function& function, const Edges& predecessors, SlotId slot,
                               std::vector<Position> waiting) {
  std::set<uint32_t> live;
  while (!waiting.empty()) {
    const auto [block, index] = waiting.back();
    waiting.pop_back();
    const bool is_defined = std::ranges::any_of(
        std::span(function.blocks[block].instructions).first(index),
        [&](const Instruction& each) { return defined_by(function, each) == slot; });
    if (!is_defined && live.insert(block).second) {
      for (const uint32_t before : predecessors[block]) {
        waiting.push_back(end_of(function, before));
      }
    }
  }
  return live;
}

void drop_unread_copies(const Unit& unit, Function& function) {
  const std::vector<Usage> usage = find_usage(unit, function);
  const Edges predecessors = predecessors_of(function);
  std::unordered_map<SlotId, std::set<uint32_t>> live;
  std::vector<Block*> unread;
  for (Block& block : function.blocks) {
    const Instruction* copy = final_copy(unit, function, block);
    if (copy == nullptr || usage[copy->target.slot.index].is_changed) {
      continue;
    }
    const SlotId slot = copy->target.slot;
    if (!live.contains(slot)) {
      live[slot] = live_blocks(function, predecessors, slot, usage[slot.index].uses);
    }
    if (!live[slot].contains(block.next[0].index)) {
      unread.push_back(&block);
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
