#include <array>
#include <optional>

#include "lang/ir/passes/access.h"
#include "lang/ir/passes/passes.h"

namespace apsis::lang::ir {
namespace {

/// Whether a block is just `total += step` or `total -= step`, on integers that need no load.
bool only_counts(const Unit& unit, const Function& function, const Block& block) {
  const std::vector<Instruction>& code = block.instructions;
  if (code.size() != 3 || code[0].op != Op::operation || !is_copy(code[1], Transfer::value) ||
      code[2].op != Op::jump) {
    return false;
  }
  const auto operation = static_cast<Operation>(code[0].id);
  const Place& total = code[1].target;
  if ((operation != Operation::add && operation != Operation::subtract) ||
      code[0].operands[0] != total || code[1].operands[0] != code[0].target) {
    return false;
  }
  const Slot& slot = function.slots[total.slot];
  return slot.storage == Storage::local && lang::Type{unit[slot.type].kind}.is_integer() &&
         code[0].operands[1].steps.empty();
}

/// The number of items in the array that a function gives, if that is plain to see.
std::optional<uint64_t> literal_length(const Unit& unit, const Function& function) {
  if (unit[function.result].kind != TypeKind::array || function.blocks.size() != 1) {
    return std::nullopt;
  }
  const std::vector<Instruction>& code = function.blocks[0].instructions;
  if (code.size() < 2 || code.back().op != Op::give) {
    return std::nullopt;
  }
  const Instruction& make = code[code.size() - 2];
  if (make.op != Op::make || make.target != code.back().operands[0]) {
    return std::nullopt;
  }
  return make.operands.size();
}

}  // namespace

void count_without_branching(const Unit& unit, Function& function) {
  const Edges predecessors = predecessors_of(function);
  for (uint32_t index = 1; index < predecessors.size(); ++index) {
    const uint32_t before = predecessors[index][0];
    if (predecessors[index].size() != 1 || !only_counts(unit, function, function.blocks[index])) {
      continue;
    }
    const std::vector<BlockId> ways = function.blocks[before].next;
    const size_t other = ways[0].index == index ? 1 : 0;
    if (ways.size() != 2 || ways[other] != function.blocks[index].next[0]) {
      continue;
    }
    Instruction& sum = function.blocks[index].instructions[0];
    const SiteId site = sum.site;
    const TypeId type = function.slots[sum.target.slot].type;
    const Place chosen{function.slots.add({type})};
    std::array<Place, 2> steps;
    steps[other] = {function.slots.add({type, Storage::number})};
    steps[1 - other] = std::exchange(sum.operands[1], chosen);
    for (size_t way = 0; way < 2; ++way) {
      const BlockId choice = add_block(
          function, {{{Op::copy, site, chosen, {steps[way]}}, {Op::jump, site}}, {{index}}});
      function.blocks[before].next[way] = choice;
    }
  }
  tidy(function);
}

void fold_constant_lengths(const Unit& unit, Function& function) {
  for (Block& block : function.blocks) {
    for (Instruction& instruction : block.instructions) {
      if (instruction.op != Op::length || !instruction.operands[0].steps.empty()) {
        continue;
      }
      const Slot array = function.slots[instruction.operands[0].slot];
      if (array.storage != Storage::constant) {
        continue;
      }
      if (const auto length = literal_length(unit, unit[unit.constants[array.value].initial])) {
        instruction.op = Op::copy;
        instruction.operands = {{function.slots.add({int_type, Storage::number, *length})}};
      }
    }
  }
}

}  // namespace apsis::lang::ir
