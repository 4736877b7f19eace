#include "codegen/constants.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace apsis::codegen {
namespace {

bool is_arithmetic(const ir::Unit& unit, const ir::Instruction& instruction) {
  switch (instruction.op) {
    case ir::Op::copy:
    case ir::Op::address:
    case ir::Op::make:
    case ir::Op::operation:
    case ir::Op::convert:
    case ir::Op::jump:
    case ir::Op::give:
      return true;
    case ir::Op::call:
      return unit[ir::FunctionId{instruction.id}].linkage == ir::Linkage::primitive;
    default:
      return false;
  }
}

bool is_foldable(const Generator& generator, const ir::Function& function,
                 const std::vector<KnownConstant>& earlier) {
  const auto is_plain = [&](const ir::Slot& slot) {
    return !generator.unit[slot.type].is_counted &&
           (slot.storage != ir::Storage::constant || earlier[slot.value].is_foldable);
  };
  const auto is_straight = [&](const ir::Block& block) {
    return std::ranges::all_of(block.instructions, [&](const ir::Instruction& instruction) {
      return is_arithmetic(generator.unit, instruction);
    });
  };
  return generator.layouts[function.result].leaves &&
         std::ranges::all_of(function.slots, is_plain) &&
         std::ranges::all_of(function.blocks, is_straight);
}

std::string bytes_of_number(const Generator& generator, const ir::Slot& slot) {
  uint64_t bits = slot.value;
  if (generator.unit[slot.type].kind == TypeKind::f32) {
    bits = std::bit_cast<uint32_t>(static_cast<float>(std::bit_cast<double>(bits)));
  }
  return {reinterpret_cast<const char*>(&bits), generator.layouts[slot.type].size};
}

std::string put_together(const Generator& generator, ir::TypeId type, uint32_t variant,
                         const std::vector<std::string>& parts) {
  const Layout& layout = generator.layouts[type];
  std::string bytes;
  if (generator.unit[type].kind == TypeKind::array) {
    for (const std::string& item : parts) {
      bytes += item.empty() ? " " : item;
    }
    return bytes;
  }
  bytes.resize(layout.size);
  if (layout.tag) {
    std::memcpy(bytes.data(), &variant, LLVMGetIntTypeWidth(layout.tag->type) / 8);
  }
  for (size_t field = 0; field < parts.size(); ++field) {
    bytes.replace(layout.offsets[layout.tag ? variant : 0][field], parts[field].size(),
                  parts[field]);
  }
  return bytes;
}

/// The bytes of the items, if the function only puts literals together into an array.
std::optional<std::string> literal_items(const Generator& generator, const ir::Function& function) {
  const ir::Type& array = generator.unit[function.result];
  if (array.kind != TypeKind::array || generator.unit[array.parts[0]].is_counted ||
      function.blocks.size() != 1) {
    return std::nullopt;
  }
  std::map<ir::SlotId, std::string> made;
  for (const ir::Instruction& instruction : function.blocks[0].instructions) {
    std::vector<std::string> parts;
    for (const ir::Place& operand : instruction.operands) {
      const ir::Slot& slot = function.slots[operand.slot];
      if (slot.storage == ir::Storage::number) {
        parts.push_back(bytes_of_number(generator, slot));
      } else if (operand.steps.empty() && made.contains(operand.slot)) {
        parts.push_back(made[operand.slot]);
      } else {
        return std::nullopt;
      }
    }
    if (instruction.op == ir::Op::give) {
      return parts[0];
    }
    if (instruction.op != ir::Op::make) {
      break;
    }
    made[instruction.target.slot] = put_together(
        generator, function.slots[instruction.target.slot].type, instruction.id, parts);
  }
  return std::nullopt;
}

}  // namespace

std::vector<KnownConstant> study_constants(const Generator& generator) {
  std::vector<KnownConstant> constants(generator.unit.constants.size());
  for (size_t index = 0; generator.options.optimise && index < constants.size(); ++index) {
    const ir::FunctionId initial = generator.unit.constants[index].initial;
    constants[index].is_foldable = is_foldable(generator, generator.unit[initial], constants);
    if (constants[index].is_foldable) {
      continue;
    }
    // A read of a constant may move anywhere in its function, so none may share one with the write.
    forbid_inlining(generator.functions[initial.index]);
    if (const std::optional<std::string> items =
            literal_items(generator, generator.unit[initial])) {
      constants[index].table = generator.add_constant(
          LLVMConstStringInContext2(LLVMGetGlobalContext(), items->data(), items->size(), 1));
    }
  }
  return constants;
}

}  // namespace apsis::codegen
