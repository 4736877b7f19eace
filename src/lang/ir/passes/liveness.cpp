#include "lang/ir/passes/liveness.h"

#include <bit>

namespace apsis::lang::ir {
namespace {

uint64_t mask_of(uint32_t bit) {
  return uint64_t{1} << bit % 64;
}

}  // namespace

Liveness::Liveness(const Function& function,
                   FunctionRef<std::vector<SlotId>(const Instruction&)> used_by)
    : bits_(function.slots.size(), no_index) {
  // For each block, the slots that it defines and the bits of those that it needs before that.
  Edges defined_in(function.blocks.size());
  Edges needed_in(function.blocks.size());
  std::vector<uint32_t> last_defined_in(function.slots.size(), no_index);
  for (uint32_t block = 0; block < function.blocks.size(); ++block) {
    for (const Instruction& instruction : function.blocks[block].instructions) {
      for (const SlotId slot : used_by(instruction)) {
        if (last_defined_in[slot.index] != block) {
          needed_in[block].push_back(bit_for(slot));
        }
      }
      if (const SlotId slot = defined_by(function, instruction)) {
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
  while (spread(function, defined_in)) {
  }
}

uint32_t Liveness::bit_for(SlotId slot) {
  if (bits_[slot.index] == no_index) {
    bits_[slot.index] = lasting_.size();
    lasting_.push_back(slot);
  }
  return bits_[slot.index];
}

bool Liveness::spread(const Function& function, const Edges& defined_in) {
  bool has_changed = false;
  for (size_t block = live_.size(); block-- > 0;) {
    for (const BlockId next : function.blocks[block].next) {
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

bool Liveness::is_live_into(BlockId block, SlotId slot) const {
  const uint32_t bit = bits_[slot.index];
  return bit != no_index && (live_[block.index][bit / 64] & mask_of(bit)) != 0;
}

std::vector<SlotId> Liveness::live_only_into(BlockId block, BlockId other) const {
  std::vector<SlotId> slots;
  for (size_t index = 0; index < live_[block.index].size(); ++index) {
    for (uint64_t word = live_[block.index][index] & ~live_[other.index][index]; word != 0;
         word &= word - 1) {
      slots.push_back(lasting_[index * 64 + std::countr_zero(word)]);
    }
  }
  return slots;
}

}  // namespace apsis::lang::ir
