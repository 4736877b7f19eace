#include <map>

#include "lang/ir/passes/passes.h"
#include "lang/ir/passes/views.h"

namespace apsis::lang::ir {
namespace {

/// A value with more numbers than this in it is better reached by its address than copied.
constexpr int max_small_size = 4;

/// Each round can split one more level of a struct.
constexpr int max_rounds = 4;

/// Roughly in words, up to a little past `limit`.
int size_of(const Unit& unit, TypeId id, int limit) {
  const Type& type = unit[id];
  if (type.variants.empty()) {
    return type.is_counted ? 2 : 1;
  }
  int largest = 0;
  for (const Variant& variant : type.variants) {
    int size = type.is_enum ? 1 : 0;
    for (const Field& field : variant.fields) {
      size += size > limit ? 0 : std::max(size_of(unit, field.type, limit - size), 1);
    }
    largest = std::max(largest, size);
    if (largest > limit) {
      break;
    }
  }
  return largest;
}

bool is_large(const Unit& unit, TypeId type) {
  return size_of(unit, type, max_small_size) > max_small_size;
}

/// One round of `forward_copies`.
class Forwarding {
 public:
  Forwarding(const Unit& unit, Function& function)
      : unit_(unit),
        function_(function),
        stability_(unit, function),
        sources_(function.slots.size()) {}

  /// Whether another round may find more.
  bool run() {
    for (Block& block : function_.blocks) {
      for (Instruction& instruction : block.instructions) {
        substitute(instruction);
        consider(instruction);
      }
    }
    for (Block& block : function_.blocks) {
      std::vector<Instruction> kept;
      kept.reserve(block.instructions.size());
      for (Instruction& instruction : block.instructions) {
        rewrite(std::move(instruction), kept);
      }
      block.instructions = std::move(kept);
    }
    return has_changed_;
  }

 private:
  void substitute(Place& place) const {
    for (Step& step : place.steps) {
      if (step.index && sources_[step.index.index].slot) {
        step.index = sources_[step.index.index].slot;
      }
    }
    if (place.slot && sources_[place.slot.index].slot) {
      rebase(place, sources_[place.slot.index]);
    }
  }

  void substitute(Instruction& instruction) const {
    substitute(instruction.target);
    for (Place& operand : instruction.operands) {
      substitute(operand);
    }
  }

  /// A load stays where it is, unless the value is large: each use would repeat it.
  bool can_stand_for(const Place& source, const Slot& copy) const {
    const Storage storage = function_.slots[source.slot].storage;
    const Type& type = unit_[copy.type];
    if (type.variants.empty() && !type.is_counted) {
      return source.steps.empty() && copy.name.empty() &&
             (storage == Storage::local || storage == Storage::number);
    }
    return !has_index(source.steps) && (storage != Storage::address || is_large(unit_, copy.type));
  }

  void consider(const Instruction& instruction) {
    const bool is_plain_copy = is_copy(instruction, Transfer::value);
    if ((!is_plain_copy && instruction.op != Op::make) || !stability_.fixes_a_slot(instruction)) {
      return;
    }
    const SlotId id = instruction.target.slot;
    const Usage& usage = stability_.usage[id.index];
    const Slot& slot = function_.slots[id];
    const Type& type = unit_[slot.type];
    if (is_plain_copy && can_stand_for(instruction.operands[0], slot) &&
        stability_.holds(instruction, true)) {
      sources_[id.index] = instruction.operands[0];
      has_changed_ = has_changed_ || type.is_counted;
    } else if (usage.uses.empty() ||
               (type.is_counted && !usage.is_used_whole &&
                (!is_plain_copy || (!type.is_enum && !stability_.holds(instruction, false))))) {
      // Only the fields that are used get copied, and each may yet be borrowed.
      split(id, is_plain_copy ? 0 : instruction.id);
    }
  }

  void split(SlotId whole, uint32_t variant) {
    const Type& type = unit_[function_.slots[whole].type];
    std::map<uint32_t, SlotId> parts;
    for (const Position use : stability_.usage[whole.index].uses) {
      for (const Place& operand : at(function_, use).operands) {
        if (operand.slot == whole) {
          if (operand.steps[0].variant != variant) {
            return;
          }
          parts.try_emplace(operand.steps[0].field);
        }
      }
    }
    for (auto& [field, part] : parts) {
      part = function_.slots.add({type.variants[variant].fields[field].type});
    }
    parts_[whole] = std::move(parts);
    has_changed_ = has_changed_ || type.is_counted;
  }

  void rewrite(Instruction instruction, std::vector<Instruction>& kept) {
    const SlotId target = instruction.target.slot;
    if (target && sources_[target.index].slot) {
      return;
    }
    for (Place& operand : instruction.operands) {
      if (const auto found = parts_.find(operand.slot); found != parts_.end()) {
        operand.slot = found->second.at(operand.steps[0].field);
        operand.steps.erase(operand.steps.begin());
      }
    }
    const auto found = parts_.find(target);
    if (found == parts_.end()) {
      kept.push_back(std::move(instruction));
      return;
    }
    for (const auto& [field, part] : found->second) {
      Place source = instruction.operands[instruction.op == Op::make ? field : 0];
      if (instruction.op == Op::copy) {
        source.steps.push_back({{}, 0, field});
      }
      kept.push_back({Op::copy, instruction.site, {part}, {std::move(source)}});
    }
  }

  const Unit& unit_;
  Function& function_;
  Stability stability_;

  /// For each slot, what stands for it, if anything.
  std::vector<Place> sources_;

  /// For each slot that is split, the slots of its fields.
  std::unordered_map<SlotId, std::map<uint32_t, SlotId>> parts_;
  bool has_changed_ = false;
};

}  // namespace

void forward_copies(const Unit& unit, Function& function) {
  for (int round = 0; round < max_rounds && Forwarding(unit, function).run(); ++round) {
  }
  tidy(function);
}

void borrow_copies(const Unit& unit, Function& function) {
  Stability stability(unit, function);
  for (Block& block : function.blocks) {
    for (Instruction& copy : block.instructions) {
      if (!is_copy(copy, Transfer::value) || !stability.fixes_a_slot(copy)) {
        continue;
      }
      Slot& slot = function.slots[copy.target.slot];
      if (is_large(unit, slot.type) && stability.holds(copy, true)) {
        slot.storage = Storage::address;
        copy.op = Op::address;
      } else if (unit[slot.type].is_counted && stability.holds(copy, false)) {
        copy.id = static_cast<uint32_t>(Transfer::borrow);
      }
      stability.paths.add(function, copy);
    }
  }
  find_views(unit, function, stability);
}

}  // namespace apsis::lang::ir
