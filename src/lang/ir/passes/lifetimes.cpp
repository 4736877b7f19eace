#include "lang/ir/passes/lifetimes.h"

#include <bit>
#include <set>

namespace apsis::lang::ir {
namespace {

/// How many instructions to look at before retaining instead of moving, so that time stays linear.
constexpr int max_looked_ahead = 400;

uint64_t mask_of(uint32_t bit) {
  return uint64_t{1} << bit % 64;
}

}  // namespace

Lifetimes::Lifetimes(const Unit& unit, const Function& function)
    : paths(function), function_(function), bits_(function.slots.size(), no_index) {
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
  // For each block, the slots that it defines and the bits of those that it needs before that.
  Edges defined_in(function_.blocks.size());
  Edges needed_in(function_.blocks.size());
  std::vector<uint32_t> last_defined_in(function_.slots.size(), no_index);
  for (uint32_t block = 0; block < function_.blocks.size(); ++block) {
    for (const Instruction& instruction : function_.blocks[block].instructions) {
      for (const SlotId slot : used_by(instruction)) {
        if (last_defined_in[slot.index] != block) {
          needed_in[block].push_back(bit_for(slot));
        }
      }
      if (const SlotId slot = defined_by(function_, instruction); is_owned(slot)) {
        last_defined_in[slot.index] = block;
        defined_in[block].push_back(slot.index);
      }
    }
  }
  for (const std::vector<uint32_t>& needed : needed_in) {
    std::vector<uint64_t>& words = live_.emplace_back((lasting_.size() + 63) / 64);
    for (const uint32_t bit : needed) {
      words[bit / 64] |= mask_of(bit);
    }
  }
  while (spread_live(defined_in)) {
  }
}

uint32_t Lifetimes::bit_for(SlotId slot) {
  if (bits_[slot.index] == no_index) {
    bits_[slot.index] = lasting_.size();
    lasting_.push_back(slot);
  }
  return bits_[slot.index];
}

bool Lifetimes::spread_live(const Edges& defined_in) {
  bool has_changed = false;
  for (size_t block = live_.size(); block-- > 0;) {
    for (const BlockId next : function_.blocks[block].next) {
      std::vector<uint64_t> words = live_[next.index];
      for (const uint32_t slot : defined_in[block]) {
        if (const uint32_t bit = bits_[slot]; bit != no_index) {
          words[bit / 64] &= ~mask_of(bit);
        }
      }
      std::ranges::transform(words, live_[block], words.begin(), std::bit_or());
      has_changed = has_changed || words != live_[block];
      live_[block] = std::move(words);
    }
  }
  return has_changed;
}

bool Lifetimes::is_live_into(BlockId block, SlotId slot) const {
  const uint32_t bit = bits_[slot.index];
  return bit != no_index && (live_[block.index][bit / 64] & mask_of(bit)) != 0;
}

std::vector<SlotId> Lifetimes::live_only_into(BlockId block, BlockId other) const {
  std::vector<SlotId> slots;
  for (size_t index = 0; index < live_[block.index].size(); ++index) {
    for (uint64_t word = live_[block.index][index] & ~live_[other.index][index]; word != 0;
         word &= word - 1) {
      slots.push_back(lasting_[index * 64 + std::countr_zero(word)]);
    }
  }
  return slots;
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
      const bool is_live = !ends_with_root(path) || is_live_into(next, path.root);
      if (fate == Fate::unknown && is_live && seen.insert(next).second) {
        waiting.push_back({next.index, 0});
      }
    }
  }
  return may_change && (ends_with_root(path) || at(function_, position).op != Op::give);
}

}  // namespace apsis::lang::ir
