#include "codegen/functions.h"

#include <algorithm>
#include <bit>

#include "codegen/arrays.h"
#include "codegen/calls.h"
#include "codegen/numbers.h"
#include "codegen/ownership.h"
#include "codegen/survey.h"
#include "runtime/values.h"

namespace apsis::codegen {
namespace {

using ir::Op;
using ir::Storage;
using runtime::Fault;

/// Turns the instructions of one function into LLVM's. Each slot is a variable on the stack, which
/// the optimiser moves to registers.
class FunctionWriter {
 public:
  FunctionWriter(Generator& generator, ir::FunctionId id, const std::vector<bool>& foldable)
      : unit_(generator.unit),
        function_(generator.unit[id]),
        foldable_(foldable),
        writer_(generator, generator.functions[id.index]),
        slots_(function_.slots.size()) {
    generator.debug.begin_function(id, writer_.function());
  }

  void write(uint64_t call_cost) {
    move_to(function_.site);
    start_slots();
    if (call_cost > 0) {
      writer_.depth = writer_.subtract(writer_.depth, int64(call_cost));
      writer_.trap_if(writer_.compare(LLVMIntSLT, writer_.depth, int64(0)), Fault::depth);
    }
    for (size_t index = 0; index < function_.blocks.size(); ++index) {
      blocks_.push_back(index == 0 ? writer_.block() : writer_.add_block());
    }
    for (size_t index = 0; index < blocks_.size(); ++index) {
      writer_.move_to(blocks_[index]);
      for (const ir::Instruction& instruction : function_.blocks[index].instructions) {
        move_to(instruction.site);
        if (instruction.op >= Op::jump) {
          write_exit(instruction, function_.blocks[index].next);
        } else {
          write(instruction);
        }
      }
    }
  }

 private:
  void move_to(ir::SiteId site) {
    LLVMSetCurrentDebugLocation2(writer_.raw(), writer_.generator.debug.location(site));
  }

  void start_slots() {
    const Incoming incoming = receive(writer_, function_);
    result_ = incoming.result;
    for (uint32_t index = 0; index < slots_.size(); ++index) {
      const ir::Slot& slot = function_.slots[{index}];
      const bool is_parameter = index < incoming.parameters.size();
      if (slot.storage == Storage::address) {
        slots_[index] = writer_.variable(sizeof(void*), alignof(void*));
        if (is_parameter) {
          writer_.store(incoming.parameters[index].address, slots_[index]);
        }
      } else if (is_parameter) {
        slots_[index] = incoming.parameters[index].address;
      } else if (slot.storage == Storage::local && !slot.name.empty()) {
        slots_[index] = writer_.temporary(slot.type).address;
      }
      if (slots_[index] != nullptr) {
        writer_.generator.debug.describe_variable(writer_, slot, slots_[index]);
      }
    }
  }

  Value literal(const ir::Slot& slot) const {
    const TypeKind kind = unit_[slot.type].kind;
    return is_real(kind) ? LLVMConstReal(scalar_type(kind), std::bit_cast<double>(slot.value))
                         : LLVMConstInt(scalar_type(kind), slot.value, 0);
  }

  Ref constant(const ir::Slot& slot) {
    Generator& generator = writer_.generator;
    if (generator.options.optimise && foldable_[slot.value]) {
      const Ref value = writer_.temporary(slot.type);
      call_function(writer_, unit_.constants[slot.value].initial, {}, value);
      return value;
    }
    return {.address = writer_.address_of(int64(generator.constant_offsets[slot.value])),
            .type = slot.type,
            .is_constant = true};
  }

  Ref ref(ir::SlotId id) {
    const ir::Slot& slot = function_.slots[id];
    Value& room = slots_[id.index];
    switch (slot.storage) {
      case Storage::address:
        return {writer_.load(pointer_type(), room), slot.type};
      case Storage::text:
        return {writer_.generator.text(slot.value), slot.type};
      case Storage::constant:
        return constant(slot);
      case Storage::local:
      case Storage::number:
        break;
    }
    if (room == nullptr) {
      room = writer_.temporary(slot.type).address;
    }
    if (slot.storage == Storage::number) {
      writer_.write({room, slot.type}, {literal(slot)});
    }
    return {room, slot.type};
  }

  Ref ref(const ir::Place& place) {
    Ref found = ref(place.slot);
    for (const ir::Step& step : place.steps) {
      if (step.index) {
        Value block = writer_.read(found, writer_.leaves(found.type)[0]);
        found = writer_.item(block, writer_.type(found).parts[0], number({step.index}));
      } else {
        found = writer_.field_of(found, step.variant, step.field);
      }
    }
    return found;
  }

  std::vector<Ref> refs(std::span<const ir::Place> places) {
    std::vector<Ref> found;
    found.reserve(places.size());
    for (const ir::Place& place : places) {
      found.push_back(ref(place));
    }
    return found;
  }

  bool is_literal(const ir::Place& place) const {
    return function_.slots[place.slot].storage == Storage::number;
  }

  Value number(const ir::Place& place) {
    return is_literal(place) ? literal(function_.slots[place.slot]) : writer_.read(ref(place))[0];
  }

  TypeKind kind(const ir::Place& place) const {
    return unit_[unit_.type_of(function_, place)].kind;
  }

  void set(const ir::Place& place, Value value) { writer_.write(ref(place), {value}); }

  void copy(const Ref& to, const ir::Place& from) {
    if (writer_.layout(to).size == 0 || kind(from) == TypeKind::never) {
      return;
    }
    if (is_literal(from)) {
      writer_.write(to, {number(from)});
    } else {
      writer_.copy(to, ref(from));
    }
  }

  void write(const ir::Instruction& instruction) {
    const std::vector<ir::Place>& operands = instruction.operands;
    const ir::Place& target = instruction.target;
    switch (instruction.op) {
      case Op::copy:
        return copy(ref(target), operands[0]);
      case Op::clear:
        return writer_.clear(ref(target));
      case Op::address:
        return writer_.store(ref(operands[0]).address, slots_[target.slot.index]);
      case Op::make:
        return make(ref(target), instruction.id, operands);
      case Op::closure:
        return make_closure(ref(target), unit_.closures[instruction.id], operands[0]);
      case Op::operation: {
        Value left = number(operands[0]);
        Value right = operands.size() > 1 ? number(operands[1]) : nullptr;
        return set(target, operate(writer_, static_cast<lang::Operation>(instruction.id),
                                   kind(operands[0]), left, right));
      }
      case Op::convert:
        return set(target, convert(writer_, number(operands[0]), kind(operands[0]), kind(target)));
      case Op::variant:
        return set(target, writer_.read_variant(ref(operands[0])));
      case Op::check_apart: {
        const std::vector<Ref> places = refs(operands);
        return writer_.trap_if(writer_.equal(places[0].address, places[1].address), Fault::overlap);
      }
      case Op::retain:
        return retain(writer_, ref(operands[0]));
      case Op::release:
        return release(writer_, ref(operands[0]));
      case Op::call:
      case Op::call_value:
        return write_call(instruction);
      default:
        return write_on_array(instruction);
    }
  }

  void write_on_array(const ir::Instruction& instruction) {
    const std::vector<ir::Place>& operands = instruction.operands;
    const ir::Place& target = instruction.target;
    if (instruction.op == Op::length) {
      const Ref array = ref(operands[0]);
      return set(target, writer_.read(array, writer_.leaves(array.type)[1]));
    }
    if (instruction.op == Op::is_unique) {
      return set(target, to_bool(writer_, is_unique_array(writer_, ref(operands[0]))));
    }
    Values numbers;
    for (const ir::Place& operand : operands) {
      numbers.push_back(number(operand));
    }
    if (instruction.op == Op::check_index) {
      return writer_.trap_if(writer_.compare(LLVMIntUGE, numbers[0], numbers[1]), Fault::index,
                             numbers[0], numbers[1]);
    }
    const Ref array = ref(target);
    switch (instruction.op) {
      case Op::make_unique:
        return make_unique(writer_, array);
      case Op::reserve:
        return reserve(writer_, array, numbers[0]);
      case Op::set_length:
        return writer_.write(array, writer_.leaves(array.type)[1], numbers[0]);
      default:
        return move_items(writer_, array, numbers[0], numbers[1], numbers[2]);
    }
  }

  void make(const Ref& made, uint32_t variant, const std::vector<ir::Place>& parts) {
    if (writer_.type(made).kind == TypeKind::array) {
      make_array(made, parts);
      return;
    }
    const Layout& layout = writer_.layout(made);
    if (layout.tag) {
      // Copies read all of it, and what a variant leaves unwritten would be undefined to LLVM.
      if (layout.leaves && writer_.generator.options.optimise) {
        writer_.clear(made);
      }
      writer_.write(made, *layout.tag, LLVMConstInt(layout.tag->type, variant, 0));
    }
    for (uint32_t field = 0; field < parts.size(); ++field) {
      copy(writer_.field_of(made, layout.tag ? variant : 0, field), parts[field]);
    }
  }

  void make_array(const Ref& made, const std::vector<ir::Place>& items) {
    const ir::TypeId item = writer_.type(made).parts[0];
    const uint64_t size = items.size() * writer_.generator.layouts[item].stride();
    Value block =
        items.empty() ? int64(0) : writer_.allocate(sizeof(runtime::Header) + size, items.size());
    if (items.size() > 8 && std::ranges::all_of(items, [&](auto& at) { return is_literal(at); })) {
      Values numbers;
      for (const ir::Place& place : items) {
        numbers.push_back(number(place));
      }
      Value table = writer_.generator.add_constant(
          LLVMConstArray2(LLVMTypeOf(numbers[0]), numbers.data(), numbers.size()));
      LLVMBuildMemCpy(writer_.raw(), writer_.contents(block, item).address, 1, table, 1,
                      int64(size));
    } else {
      for (size_t index = 0; index < items.size(); ++index) {
        copy(writer_.item(block, item, int64(index)), items[index]);
      }
    }
    writer_.write(made, {block, int64(items.size())});
  }

  void make_closure(const Ref& made, const ir::Closure& closure, const ir::Place& captures) {
    const uint64_t size = writer_.generator.layouts[closure.captures].size;
    Value block = size == 0 ? int64(0) : writer_.allocate(sizeof(runtime::Header) + size, size);
    copy(writer_.contents(block, closure.captures), captures);
    writer_.write(made, {int64(closure.stable_id), block});
  }

  void write_call(const ir::Instruction& instruction) {
    const ir::Place& target = instruction.target;
    std::vector<Ref> arguments = refs(instruction.operands);
    if (instruction.op == Op::call_value) {
      const Ref value = arguments[0];
      arguments.erase(arguments.begin());
      const Ref result =
          target.slot ? ref(target) : writer_.temporary(writer_.type(value).parts.back());
      call_value(writer_, value.type, writer_.read_pair(value), arguments, result);
      return;
    }
    const ir::FunctionId id{instruction.id};
    if (unit_[id].yields_place) {
      Value place = call_function(writer_, id, arguments, {});
      if (target.slot) {
        writer_.store(place, slots_[target.slot.index]);
      }
    } else {
      call_function(writer_, id, arguments,
                    target.slot ? ref(target) : writer_.temporary(unit_[id].result));
    }
  }

  void write_exit(const ir::Instruction& instruction, const std::vector<ir::BlockId>& next) {
    switch (instruction.op) {
      case Op::jump:
        return writer_.jump(blocks_[next[0].index]);
      case Op::branch:
        return writer_.branch(to_condition(writer_, number(instruction.operands[0])),
                              blocks_[next[0].index], blocks_[next[1].index]);
      case Op::give:
        return give(instruction.operands);
      case Op::trap: {
        const Pair message = writer_.read_pair(ref(instruction.operands[0]));
        return writer_.trap(Fault::message, message.first, message.second);
      }
      default:
        return writer_.unreachable();
    }
  }

  void give(const std::vector<ir::Place>& operands) {
    if (operands.empty()) {
      writer_.give();
    } else if (kind(operands[0]) == TypeKind::never) {
      writer_.unreachable();
    } else if (function_.yields_place) {
      writer_.give({ref(operands[0]).address});
    } else if (result_ != nullptr) {
      copy({result_, function_.result}, operands[0]);
      writer_.give();
    } else {
      writer_.give(is_literal(operands[0]) ? Values{number(operands[0])}
                                           : writer_.read(ref(operands[0])));
    }
  }

  const ir::Unit& unit_;
  const ir::Function& function_;
  const std::vector<bool>& foldable_;
  Writer writer_;

  /// The variable of each slot that has one so far.
  Values slots_;
  std::vector<Block> blocks_;

  /// Where a large result goes.
  Value result_ = nullptr;
};

}  // namespace

void write_functions(Generator& generator) {
  const ir::Unit& unit = generator.unit;
  for (size_t index = 0; index < unit.functions.size(); ++index) {
    if (!unit.functions[index].blocks.empty()) {
      generator.functions[index] = declare_function(generator, unit.functions[index]);
    }
  }
  const std::vector<bool> foldable = find_foldable_constants(unit, generator.layouts);
  for (size_t index = 0; index < foldable.size(); ++index) {
    // A read of a constant may be moved anywhere in its function, so none may share one with the
    // write.
    if (!foldable[index]) {
      add_attribute(generator.functions[unit.constants[index].initial.index], "noinline");
    }
  }
  const std::vector<uint64_t> costs = call_costs(unit, generator.layouts);
  for (uint32_t index = 0; index < unit.functions.size(); ++index) {
    if (generator.functions[index] != nullptr) {
      FunctionWriter(generator, {index}, foldable).write(costs[index]);
    }
  }
}

}  // namespace apsis::codegen
