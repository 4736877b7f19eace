#include "lang/ir/passes/sharing.h"

namespace apsis::lang::ir {

void each_disturbance(const Unit& unit, const Instruction& instruction,
                      FunctionRef<void(const Place&, FunctionId)> visit) {
  switch (instruction.op) {
    case Op::retain:
      visit(instruction.operands[0], {});
      break;
    case Op::call:
    case Op::call_value: {
      const FunctionId callee{instruction.id};
      const bool is_script = instruction.op == Op::call && unit[callee].linkage == Linkage::script;
      for (const Place& operand : instruction.operands) {
        visit(operand, is_script ? callee : FunctionId{});
      }
      break;
    }
    case Op::copy:
    case Op::clear:
      if (!is_copy(instruction, Transfer::borrow)) {
        visit(instruction.target, {});
      }
      break;
    case Op::move_items:
    case Op::set_length: {
      Place any_item = instruction.target;
      any_item.steps.push_back({instruction.operands[0].slot});
      visit(any_item, {});
      break;
    }
    default:
      break;
  }
}

const std::set<TypeId>& Sharing::arrays_in(TypeId type) {
  const auto [place, is_new] = arrays_.try_emplace(type);
  if (!is_new) {
    return place->second;
  }
  std::set<TypeId> seen;
  std::vector<TypeId> waiting{type};
  while (!waiting.empty()) {
    const TypeId id = waiting.back();
    waiting.pop_back();
    if (!unit_[id].is_counted || !seen.insert(id).second) {
      continue;
    }
    if (unit_[id].kind == TypeKind::array) {
      place->second.insert(id);
      waiting.push_back(unit_[id].parts[0]);
    }
    for (const Variant& variant : unit_[id].variants) {
      std::ranges::transform(variant.fields, std::back_inserter(waiting), &Field::type);
    }
  }
  return place->second;
}

void Sharing::summarise(const Function& function, std::set<TypeId>& disturbed) {
  const Paths paths(function);
  const auto add = [&](const Place& place, FunctionId callee) {
    if (paths.root_of(place.slot).index >= function.parameters.size()) {
      return;
    }
    for (const TypeId type : arrays_in(unit_.type_of(function, place))) {
      if (!callee || disturbed_by(callee).contains(type)) {
        disturbed.insert(type);
      }
    }
  };
  for (const Block& block : function.blocks) {
    for (const Instruction& instruction : block.instructions) {
      each_disturbance(unit_, instruction, add);
    }
  }
}

void Sharing::add(const Group& group) {
  std::set<TypeId> disturbed;
  for (const uint32_t id : group.nodes) {
    summarise(unit_.functions[id], disturbed);
  }
  for (const uint32_t id : group.nodes) {
    disturbed_[id] = disturbed;
  }
}

}  // namespace apsis::lang::ir
