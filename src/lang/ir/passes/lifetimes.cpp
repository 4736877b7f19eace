#include "lang/ir/passes/lifetimes.h"

#include <set>

namespace apsis::lang::ir {
namespace {

/// How many instructions to look at before retaining instead of moving, so that time stays linear.
constexpr int max_looked_ahead = 400;

}  // namespace

Lifetimes::Lifetimes(const Unit& unit, const Function& function)
    : paths(function),
      unit_(unit),
      function_(function),
      counts_(function, [&](const Instruction& each) { return roots_of(each, true); }),
      bits_(function, [&](const Instruction& each) { return roots_of(each, false); }) {}

bool Lifetimes::is_owned(SlotId slot) const {
  if (!slot || (slot.index < function_.parameters.size() &&
                function_.parameters[slot.index] != Passing::owned)) {
    return false;
  }
  return function_.slots[slot].storage == Storage::local &&
         unit_[function_.slots[slot].type].is_counted && paths.root_of(slot) == slot;
}

std::vector<SlotId> Lifetimes::roots_of(const Instruction& instruction, bool only_deep) const {
  std::vector<SlotId> used;
  const auto add = [&](const Place& place) {
    const SlotId root = paths.root_of(place.slot);
    if (is_owned(root) && (!only_deep || is_deep(unit_, function_, instruction, place))) {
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

bool Lifetimes::ends_with_root(const Path& path) const {
  return is_owned(path.root) && path.is_direct();
}

Lifetimes::Fate Lifetimes::fate_of(const Path& path, const Instruction& instruction) const {
  const auto overlaps = [&](const Place& place) {
    return paths.root_of(place.slot) == path.root && may_overlap(paths.of(place), path);
  };
  if (std::ranges::any_of(instruction.operands, overlaps) ||
      (instruction.op == Op::give && !ends_with_root(path))) {
    return Fate::used;
  }
  const Place whole = path.named();
  if (const SlotId defined = defined_by(function_, instruction)) {
    if (defined == path.root || defined == whole.slot) {
      return ends_with_root(path) ? Fate::gone : Fate::used;
    }
    return Fate::unknown;
  }
  if (!instruction.target.slot || !overlaps(instruction.target)) {
    return Fate::unknown;
  }
  const Place written = paths.of(instruction.target).named();
  const bool covers = written.slot == whole.slot &&
                      std::ranges::mismatch(written.steps, whole.steps).in1 == written.steps.end();
  return covers && is_copy(instruction, Transfer::value) ? Fate::gone : Fate::used;
}

bool Lifetimes::is_last_use(const Path& path, Position position) const {
  std::vector<Position> waiting{{position.block, position.index + 1}};
  std::set<BlockId> seen;
  int budget = max_looked_ahead;
  // Only a write shows that an address is a loan, and not a look into a shared array.
  bool may_change = path.is_direct();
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
    may_change = may_change || fate == Fate::gone;
    for (const BlockId next : block.next) {
      const bool is_live = !ends_with_root(path) || bits_.is_live_into(next, path.root);
      if (fate == Fate::unknown && is_live && seen.insert(next).second) {
        waiting.push_back({next.index, 0});
      }
    }
  }
  return may_change && (ends_with_root(path) || at(function_, position).op != Op::give);
}

}  // namespace apsis::lang::ir
