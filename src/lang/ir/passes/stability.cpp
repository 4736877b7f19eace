#include "lang/ir/passes/stability.h"

namespace apsis::lang::ir {

Stability::Stability(const Unit& unit, const Function& function)
    : usage(find_usage(unit, function)),
      paths(function),
      unit_(unit),
      function_(function),
      walk_(function) {}

bool Stability::fixes_a_slot(const Instruction& instruction) const {
  const SlotId slot = defined_by(function_, instruction);
  return slot && usage[slot.index].is_fixed();
}

std::vector<Position> Stability::deep_uses(SlotId slot) const {
  const Usage& own = usage[slot.index];
  return function_.slots[slot].storage == Storage::address ? own.uses : own.deep_uses;
}

bool Stability::disturbs(const Instruction& instruction, const Path& source, bool in_place) const {
  // These leave each item's value as it is, though perhaps in another buffer.
  const bool keeps_items = instruction.op == Op::make_unique || instruction.op == Op::reserve ||
                           instruction.op == Op::set_length;
  bool found = false;
  each_write(unit_, function_, instruction, [&](const Place& place) {
    if (paths.root_of(place.slot) != source.root) {
      return;
    }
    const Path written = paths.of(place);
    const bool is_harmless =
        keeps_items && !in_place && written.is_exact && written.steps.size() < source.steps.size();
    found = found || (!is_harmless && may_overlap(written, source));
  });
  return found;
}

bool Stability::holds(const Instruction& copy, bool in_place) {
  const Path source = paths.of(copy.operands[0]);
  const SlotId slot = copy.target.slot;
  return usage[source.root.index].is_fixed() ||
         holds(slot, in_place ? usage[slot.index].uses : deep_uses(slot), source, in_place);
}

bool Stability::holds(SlotId slot, const std::vector<Position>& uses, const Path& source,
                      bool in_place) {
  const auto passes = [&](const Instruction& each) { return !disturbs(each, source, in_place); };
  // Only a copy has read all that it needs before it starts to write.
  const auto is_safe = [&](Position use) {
    return is_copy(at(function_, use), Transfer::value) || passes(at(function_, use));
  };
  return std::ranges::all_of(uses, is_safe) && walk_.run(slot, uses, passes);
}

bool Stability::has_value_at(SlotId slot, const std::vector<Position>& positions) {
  return slot.index < function_.parameters.size() ||
         walk_.run(slot, positions, [](const Instruction&) { return true; });
}

}  // namespace apsis::lang::ir
