#include <fmt/ranges.h>

#include <array>
#include <bit>

#include "lang/ir/transfer.h"
#include "lang/ir/unit.h"

namespace apsis::lang::ir {
namespace {

constexpr auto op_names = std::to_array<std::string_view>(
    {"copy",        "clear",   "address",    "make",        "closure",     "operation",  "convert",
     "variant",     "length",  "is_unique",  "check_index", "check_apart", "retain",     "release",
     "make_unique", "reserve", "set_length", "move_items",  "call",        "call_value", "jump",
     "branch",      "give",    "trap",       "unreachable"});
static_assert(op_names.size() == static_cast<size_t>(Op::unreachable) + 1);

constexpr auto operation_names = std::to_array<std::string_view>(
    {"add",          "subtract",          "multiply",          "divide",        "remainder",
     "wrapping_add", "wrapping_subtract", "wrapping_multiply", "bit_and",       "bit_or",
     "bit_xor",      "shift_left",        "shift_right",       "equal",         "not_equal",
     "less",         "less_equal",        "greater",           "greater_equal", "negate",
     "invert"});
static_assert(operation_names.size() == static_cast<size_t>(Operation::invert) + 1);

constexpr auto transfer_names = std::to_array<std::string_view>({"copy", "fill", "take", "borrow"});
constexpr auto passing_names = std::to_array<std::string_view>({"", "owned ", "mut "});

class FunctionText {
 public:
  FunctionText(const Unit& unit, const Function& function) : unit_(unit), function_(function) {}

  std::string whole() const {
    std::vector<std::string> parameters;
    parameters.reserve(function_.parameters.size());
    for (uint32_t slot = 0; slot < function_.parameters.size(); ++slot) {
      parameters.push_back(
          fmt::format("{}: {}{}", of(SlotId{slot}),
                      passing_names[static_cast<size_t>(function_.parameters[slot])],
                      unit_[function_.slots[{slot}].type].name));
    }
    std::string text =
        fmt::format("{}fn {}({}) -> {}{}\n", function_.counts_depth ? "counted " : "",
                    function_.symbol, fmt::join(parameters, ", "),
                    function_.yields_place ? "mut " : "", unit_[function_.result].name);
    for (size_t index = 0; index < function_.blocks.size(); ++index) {
      text += fmt::format("b{}:", index);
      for (const Instruction& instruction : function_.blocks[index].instructions) {
        text += "\n  " + of(instruction);
      }
      for (const BlockId next : function_.blocks[index].next) {
        text += fmt::format(" b{}", next.index);
      }
      text += '\n';
    }
    return text;
  }

 private:
  std::string of(SlotId id) const {
    const Slot& slot = function_.slots[id];
    switch (slot.storage) {
      case Storage::number:
        if (unit_[slot.type].kind == TypeKind::f32 || unit_[slot.type].kind == TypeKind::f64) {
          return fmt::format("{}", std::bit_cast<double>(slot.value));
        }
        return std::to_string(static_cast<int64_t>(slot.value));
      case Storage::text:
        return fmt::format("{:?}", unit_.texts[slot.value]);
      case Storage::constant:
        return unit_.constants[slot.value].name;
      default:
        return fmt::format("{}{}{}", slot.name, slot.storage == Storage::address ? '@' : '%',
                           id.index);
    }
  }

  std::string of(const Place& place) const {
    std::string text = of(place.slot);
    Place part{place.slot};
    for (const Step& step : place.steps) {
      if (step.index) {
        text += "[" + of(step.index) + "]";
      } else {
        const Type& type = unit_[unit_.type_of(function_, part)];
        const Variant& variant = type.variants[step.variant];
        text += (type.is_enum ? "." + variant.name : "") + "." + variant.fields[step.field].name;
      }
      part.steps.push_back(step);
    }
    return text;
  }

  std::string verb_of(const Instruction& instruction) const {
    switch (instruction.op) {
      case Op::copy:
        return std::string(transfer_names[instruction.id]);
      case Op::operation:
        return std::string(operation_names[instruction.id]);
      case Op::make: {
        const Type& type = unit_[unit_.type_of(function_, instruction.target)];
        return "make " + (type.is_enum ? "." + type.variants[instruction.id].name : type.name);
      }
      case Op::closure:
        return "closure " + unit_[unit_.closures[instruction.id].function].symbol;
      case Op::call:
        return "call " + unit_[FunctionId{instruction.id}].symbol;
      default:
        return std::string(op_names[static_cast<size_t>(instruction.op)]);
    }
  }

  std::string of(const Instruction& instruction) const {
    std::string text = instruction.target.slot ? of(instruction.target) + " = " : "";
    text += verb_of(instruction);
    for (size_t index = 0; index < instruction.operands.size(); ++index) {
      text += (index == 0 ? " " : ", ") + of(instruction.operands[index]);
    }
    return text;
  }

  const Unit& unit_;
  const Function& function_;
};

}  // namespace

std::string dump(const Unit& unit) {
  std::string text;
  for (const Constant& constant : unit.constants) {
    text += fmt::format("const {}: {}\n", constant.name, unit[constant.type].name);
  }
  for (const Function& function : unit.functions) {
    if (!function.blocks.empty()) {
      text += (text.empty() ? "" : "\n") + FunctionText(unit, function).whole();
    }
  }
  return text;
}

}  // namespace apsis::lang::ir
