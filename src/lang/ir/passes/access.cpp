#include "lang/ir/passes/access.h"

namespace apsis::lang::ir {
namespace {

bool changes_array(Op op) {
  return op == Op::make_unique || op == Op::reserve || op == Op::set_length || op == Op::move_items;
}

void note_use(std::vector<Usage>& usage, const Place& place, Position position) {
  Usage& own = usage[place.slot.index];
  own.uses.push_back(position);
  own.is_used_whole = own.is_used_whole || place.steps.empty() || place.steps[0].index;
  for (const Step& step : place.steps) {
    if (step.index) {
      usage[step.index.index].uses.push_back(position);
    }
  }
}

}  // namespace

void rebase(Place& place, const Place& whole) {
  place.slot = whole.slot;
  place.steps.insert(place.steps.begin(), whole.steps.begin(), whole.steps.end());
}

SlotId defined_by(const Function& function, const Instruction& instruction) {
  const Place& target = instruction.target;
  if (!target.slot || !target.steps.empty() || changes_array(instruction.op) ||
      is_copy(instruction, Transfer::fill)) {
    return {};
  }
  const bool is_defined = function.slots[target.slot].storage == Storage::local ||
                          instruction.op == Op::address || instruction.op == Op::call;
  return is_defined ? target.slot : SlotId{};
}

Passing passing_of(const Unit& unit, const Function& function, const Instruction& instruction,
                   size_t operand) {
  if (instruction.target.slot && function.slots[instruction.target.slot].owner) {
    return Passing::borrowed;
  }
  switch (instruction.op) {
    case Op::copy:
      if (is_copy(instruction, Transfer::take)) {
        return Passing::lent;
      }
      return is_copy(instruction, Transfer::borrow) ? Passing::borrowed : Passing::owned;
    case Op::make:
    case Op::closure:
      return Passing::owned;
    case Op::give:
      return function.yields_place ? Passing::borrowed : Passing::owned;
    case Op::call:
      return unit[FunctionId{instruction.id}].parameters[operand];
    case Op::call_value: {
      const uint32_t lent = unit[unit.type_of(function, instruction.operands[0])].lent;
      const bool is_lent = operand > 0 && operand <= 32 && (lent >> (operand - 1) & 1U) != 0;
      return is_lent ? Passing::lent : Passing::borrowed;
    }
    default:
      return Passing::borrowed;
  }
}

bool is_deep(const Unit& unit, const Function& function, const Instruction& instruction,
             const Place& place) {
  if (function.slots[place.slot].storage == Storage::address || has_index(place.steps)) {
    return true;
  }
  return instruction.op != Op::variant && instruction.op != Op::length &&
         unit[unit.type_of(function, place)].is_counted;
}

void each_write(const Unit& unit, const Function& function, const Instruction& instruction,
                FunctionRef<void(const Place&)> visit) {
  const SlotId defined = defined_by(function, instruction);
  const bool is_alias =
      defined && (function.slots[defined].storage == Storage::address ||
                  is_copy(instruction, Transfer::borrow) || function.slots[defined].owner);
  if (instruction.target.slot && !is_alias) {
    visit(instruction.target);
  }
  for (size_t index = 0; index < instruction.operands.size(); ++index) {
    if (passing_of(unit, function, instruction, index) == Passing::lent) {
      visit(instruction.operands[index]);
    }
  }
}

std::vector<Usage> find_usage(const Unit& unit, const Function& function) {
  std::vector<Usage> usage(function.slots.size());
  for (size_t slot = 0; slot < function.parameters.size(); ++slot) {
    usage[slot].definitions = 1;
  }
  for (uint32_t block = 0; block < function.blocks.size(); ++block) {
    Position position{block, 0};
    for (const Instruction& instruction : function.blocks[block].instructions) {
      if (const SlotId defined = defined_by(function, instruction)) {
        ++usage[defined.index].definitions;
      } else if (instruction.target.slot) {
        usage[instruction.target.slot.index].is_changed = true;
        note_use(usage, instruction.target, position);
      }
      for (size_t index = 0; index < instruction.operands.size(); ++index) {
        const Place& operand = instruction.operands[index];
        note_use(usage, operand, position);
        if (is_deep(unit, function, instruction, operand)) {
          usage[operand.slot.index].deep_uses.push_back(position);
        }
        usage[operand.slot.index].is_changed |=
            instruction.op == Op::address ||
            passing_of(unit, function, instruction, index) == Passing::lent;
      }
      ++position.index;
    }
  }
  return usage;
}

bool may_overlap(const Path& first, const Path& second) {
  if (first.root != second.root) {
    return false;
  }
  for (size_t index = 0; index < std::min(first.steps.size(), second.steps.size()); ++index) {
    const Step& left = first.steps[index];
    const Step& right = second.steps[index];
    if (left.variant != right.variant) {
      return true;
    }
    if (left.field != right.field) {
      return false;
    }
  }
  return true;
}

Paths::Paths(const Function& function) {
  for (uint32_t slot = 0; slot < function.slots.size(); ++slot) {
    if (const SlotId owner = function.slots[{slot}].owner) {
      aliases_[{slot}] = {owner, {}, false};
    }
  }
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      add(function, instruction);
    }
  }
}

void Paths::add(const Function& function, const Instruction& instruction) {
  const SlotId slot = defined_by(function, instruction);
  if (slot && is_copy(instruction, Transfer::borrow)) {
    merge(slot, of(instruction.operands[0]));
  } else if (slot && function.slots[slot].storage == Storage::address) {
    Path path = of(instruction.operands[0]);
    path.is_exact = path.is_exact && instruction.op != Op::call;
    path.from_address = {slot};
    merge(slot, path);
  }
}

Path Paths::of(const Place& place) const {
  const auto found = aliases_.find(place.slot);
  if (found == aliases_.end()) {
    return {place.slot, place.steps};
  }
  Path path = found->second;
  if (path.is_exact) {
    path.steps.insert(path.steps.end(), place.steps.begin(), place.steps.end());
  }
  if (has_index(place.steps)) {
    path.from_address = {};
  } else if (path.from_address.slot) {
    std::ranges::copy(place.steps, std::back_inserter(path.from_address.steps));
  }
  return path;
}

SlotId Paths::root_of(SlotId slot) const {
  const auto found = aliases_.find(slot);
  return found == aliases_.end() ? slot : found->second.root;
}

void Paths::merge(SlotId slot, const Path& path) {
  if (const auto [place, is_new] = aliases_.try_emplace(slot, path); !is_new) {
    widen(place->second, path);
  }
}

void widen(Path& both, const Path& path) {
  const auto [own, other] =
      std::ranges::mismatch(both.steps, path.steps, [](const Step& left, const Step& right) {
        return left.variant == right.variant && left.field == right.field;
      });
  both.is_exact =
      both.is_exact && path.is_exact && own == both.steps.end() && other == path.steps.end();
  both.steps.erase(own, both.steps.end());
}

}  // namespace apsis::lang::ir
