#include "lang/ir/passes/lifetimes.h"

#include <set>

#include "lang/ir/passes/graph.h"

namespace apsis::lang::ir {
namespace {

/// How many instructions to look at before retaining instead of moving, so that time stays linear.
constexpr int max_looked_ahead = 400;

}  // namespace

Lifetimes::Lifetimes(const Unit& unit, const Function& function)
    : paths(function), function_(function), live_(function.blocks.size()) {
  for (uint32_t index = 0; index < function.slots.size(); ++index) {
    const Slot& slot = function.slots[{index}];
    const bool is_callers =
        index < function.parameters.size() && function.parameters[index] != Passing::owned;
    is_owned_.push_back(slot.storage == Storage::local && unit[slot.type].is_counted &&
                        !is_callers && paths.root_of({index}).index == index);
  }
  find_live();
}

std::vector<SlotId> Lifetimes::used_by(const Instruction& instruction) const {
  std::vector<SlotId> used;
  const auto add = [&](const Place& place) {
    if (const SlotId root = paths.root_of(place.slot); is_owned(root)) {
      used.push_back(root);
    }
  };
  std::ranges::for_each(instruction.operands, add);
  if (instruction.target.slot && !defined_by(function_, instruction)) {
    add(instruction.target);
  }
  std::ranges::sort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  return used;
}

void Lifetimes::find_live() {
  // For each slot, the blocks that define it and those that use it before they do.
  Edges defined_in(function_.slots.size());
  Edges needed_in(function_.slots.size());
  for (uint32_t block = 0; block < function_.blocks.size(); ++block) {
    for (const Instruction& instruction : function_.blocks[block].instructions) {
      for (const SlotId slot : used_by(instruction)) {
        if (defined_in[slot.index].empty() || defined_in[slot.index].back() != block) {
          needed_in[slot.index].push_back(block);
        }
      }
      if (const SlotId slot = defined_by(function_, instruction); is_owned(slot)) {
        defined_in[slot.index].push_back(block);
      }
    }
  }
  const Edges predecessors = predecessors_of(function_);
  for (uint32_t slot = 0; slot < needed_in.size(); ++slot) {
    std::vector<uint32_t>& waiting = needed_in[slot];
    while (!waiting.empty()) {
      const uint32_t block = waiting.back();
      waiting.pop_back();
      if (live_[block].empty() || live_[block].back().index != slot) {
        live_[block].push_back({slot});
        std::ranges::copy_if(predecessors[block], std::back_inserter(waiting), [&](uint32_t each) {
          return !std::ranges::binary_search(defined_in[slot], each);
        });
      }
    }
  }
}

Lifetimes::Fate Lifetimes::fate_of(const Path& path, const Instruction& instruction) const {
  const auto overlaps = [&](const Place& place) {
    return paths.root_of(place.slot) == path.root && may_overlap(paths.of(place), path);
  };
  if (std::ranges::any_of(instruction.operands, overlaps) ||
      (instruction.op == Op::give && !is_owned(path.root))) {
    return Fate::used;
  }
  const SlotId defined = defined_by(function_, instruction);
  if (defined || !instruction.target.slot || !overlaps(instruction.target)) {
    return defined == path.root ? Fate::gone : Fate::unknown;
  }
  const Path written = paths.of(instruction.target);
  const bool covers =
      written.is_exact && written.steps.size() <= path.steps.size() &&
      std::ranges::equal(written.steps, std::span(path.steps).first(written.steps.size()));
  return covers && is_copy(instruction, Transfer::value) ? Fate::gone : Fate::used;
}

bool Lifetimes::is_last_use(const Path& path, Position position) const {
  std::vector<Position> waiting{{position.block, position.index + 1}};
  std::set<BlockId> seen;
  int budget = max_looked_ahead;
  while (!waiting.empty()) {
    const Block& block = function_.blocks[waiting.back().block];
    uint32_t index = waiting.back().index;
    waiting.pop_back();
    Fate fate = Fate::unknown;
    for (; fate == Fate::unknown && index < block.instructions.size(); ++index) {
      fate = --budget < 0 ? Fate::used : fate_of(path, block.instructions[index]);
    }
    if (fate == Fate::used) {
      return false;
    }
    for (const BlockId next : block.next) {
      const bool is_live =
          !is_owned(path.root) || std::ranges::binary_search(live_into(next), path.root);
      if (fate == Fate::unknown && is_live && seen.insert(next).second) {
        waiting.push_back({next.index, 0});
      }
    }
  }
  // What is lent outlives the function.
  return is_owned(path.root) || at(function_, position).op != Op::give;
}

}  // namespace apsis::lang::ir
