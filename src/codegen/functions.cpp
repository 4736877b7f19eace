#include "codegen/functions.h"

#include <algorithm>

#include "codegen/call_costs.h"
#include "codegen/calls.h"
#include "codegen/places.h"
#include "codegen/values/arrays.h"
#include "codegen/values/numbers.h"
#include "codegen/values/ownership.h"
#include "runtime/values.h"

namespace apsis::codegen {
namespace {

using ir::Op;
using runtime::Fault;

/// Turns the instructions of one function into LLVM's.
class FunctionWriter {
 public:
  FunctionWriter(Writer& writer, const ir::Function& function,
                 const std::vector<KnownConstant>& constants)
      : unit_(writer.generator.unit),
        function_(function),
        writer_(writer),
        incoming_(receive(writer, function)),
        places_(writer, function, incoming_.parameters, constants) {}

  void write(uint64_t call_cost) {
    move_to(function_.site);
    if (call_cost > 0) {
      writer_.depth = writer_.subtract(writer_.depth, int64(call_cost));
      writer_.trap_if(writer_.compare(LLVMIntSLT, writer_.depth, int64(0)), Fault::depth);
    }
    for (size_t index = 0; index < function_.blocks.size(); ++index) {
      blocks_.push_back(index == 0 ? writer_.block() : writer_.add_block());
    }
    for (size_t index = 0; index < blocks_.size(); ++index) {
      writer_.move_to(blocks_[index]);
      measured_block_ = int64(0);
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

  void write(const ir::Instruction& instruction) {
    const std::vector<ir::Place>& operands = instruction.operands;
    const ir::Place& target = instruction.target;
    switch (instruction.op) {
      case Op::copy:
        places_.copy(places_.ref(target), operands[0]);
        break;
      case Op::clear:
        writer_.clear(places_.ref(target));
        break;
      case Op::address:
        places_.point(target.slot, places_.ref(operands[0]).address);
        break;
      case Op::make:
        make(places_.ref(target), instruction.id, operands);
        break;
      case Op::closure:
        make_closure(places_.ref(target), unit_.closures[instruction.id], operands[0]);
        break;
      case Op::operation: {
        Value left = places_.number(operands[0]);
        Value right = operands.size() > 1 ? places_.number(operands[1]) : nullptr;
        places_.set(target, operate(writer_, static_cast<lang::Operation>(instruction.id),
                                    places_.kind(operands[0]), left, right));
        break;
      }
      case Op::convert:
        places_.set(target, convert(writer_, places_.number(operands[0]), places_.kind(operands[0]),
                                    places_.kind(target)));
        break;
      case Op::variant:
        places_.set(target, writer_.read_variant(places_.ref(operands[0])));
        break;
      case Op::check_apart: {
        const std::vector<Ref> places = places_.refs(operands);
        writer_.trap_if(writer_.equal(places[0].address, places[1].address), Fault::overlap);
        break;
      }
      case Op::retain:
        retain(writer_, places_.ref(operands[0]));
        break;
      case Op::release:
        release(writer_, places_.ref(operands[0]));
        break;
      case Op::call:
      case Op::call_value:
        write_call(instruction);
        break;
      default:
        write_on_array(instruction);
        break;
    }
  }

  void write_on_array(const ir::Instruction& instruction) {
    const std::vector<ir::Place>& operands = instruction.operands;
    const ir::Place& target = instruction.target;
    if (instruction.op == Op::length) {
      const Ref array = places_.ref(operands[0]);
      if (writer_.generator.options.optimise) {
        measured_block_ = writer_.read(array, writer_.leaves(array.type)[0]);
      }
      places_.set(target, writer_.read(array, writer_.leaves(array.type)[1]));
      return;
    }
    if (instruction.op == Op::is_unique) {
      places_.set(target, to_bool(writer_, is_unique_array(writer_, places_.ref(operands[0]))));
      return;
    }
    Values numbers;
    for (const ir::Place& operand : operands) {
      numbers.push_back(places_.number(operand));
    }
    if (instruction.op == Op::check_index) {
      writer_.when(writer_.compare(LLVMIntUGE, numbers[0], numbers[1]), Odds::even,
                   [&] { writer_.trap(Fault::index, numbers[0], numbers[1], measured_block_); });
      return;
    }
    const Ref array = places_.ref(target);
    switch (instruction.op) {
      case Op::make_unique:
        make_unique(writer_, array);
        break;
      case Op::reserve:
        reserve(writer_, array, numbers[0]);
        break;
      case Op::set_length:
        writer_.write(array, writer_.leaves(array.type)[1], numbers[0]);
        break;
      default:
        move_items(writer_, array, numbers[0], numbers[1], numbers[2]);
        break;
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
      places_.copy(writer_.field_of(made, layout.tag ? variant : 0, field), parts[field]);
    }
  }

  void make_array(const Ref& made, const std::vector<ir::Place>& items) {
    const ir::TypeId item = writer_.type(made).parts[0];
    const uint64_t size = items.size() * writer_.generator.layouts[item].stride();
    Value block =
        items.empty() ? int64(0) : writer_.allocate(sizeof(runtime::Header) + size, items.size());
    if (items.size() > 8 &&
        std::ranges::all_of(items, [&](auto& at) { return places_.is_literal(at); })) {
      Values numbers;
      for (const ir::Place& place : items) {
        numbers.push_back(places_.number(place));
      }
      Value table = writer_.generator.add_constant(
          LLVMConstArray2(LLVMTypeOf(numbers[0]), numbers.data(), numbers.size()));
      LLVMBuildMemCpy(writer_.raw(), writer_.contents(block, item).address, 1, table, 1,
                      int64(size));
    } else {
      for (size_t index = 0; index < items.size(); ++index) {
        places_.copy(writer_.item(block, item, int64(index)), items[index]);
      }
    }
    writer_.write(made, {block, int64(items.size())});
  }

  void make_closure(const Ref& made, const ir::Closure& closure, const ir::Place& captures) {
    const uint64_t size = writer_.generator.layouts[closure.captures].size;
    Value block = size == 0 ? int64(0) : writer_.allocate(sizeof(runtime::Header) + size, size);
    places_.copy(writer_.contents(block, closure.captures), captures);
    writer_.write(made, {int64(closure.stable_id), block});
  }

  void write_call(const ir::Instruction& instruction) {
    const ir::Place& target = instruction.target;
    std::vector<Ref> arguments = places_.refs(instruction.operands);
    if (instruction.op == Op::call_value) {
      const Ref value = arguments[0];
      arguments.erase(arguments.begin());
      const Ref result =
          target.slot ? places_.ref(target) : writer_.temporary(writer_.type(value).parts.back());
      call_value(writer_, value.type, writer_.read_pair(value), arguments, result);
      return;
    }
    const ir::FunctionId id{instruction.id};
    if (unit_[id].yields_place) {
      Value place = call_function(writer_, id, arguments, {});
      if (target.slot) {
        places_.point(target.slot, place);
      }
    } else {
      call_function(writer_, id, arguments,
                    target.slot ? places_.ref(target) : writer_.temporary(unit_[id].result));
    }
  }

  void write_exit(const ir::Instruction& instruction, const std::vector<ir::BlockId>& next) {
    switch (instruction.op) {
      case Op::jump:
        writer_.jump(blocks_[next[0].index]);
        break;
      case Op::branch:
        writer_.branch(to_condition(writer_, places_.number(instruction.operands[0])),
                       blocks_[next[0].index], blocks_[next[1].index]);
        break;
      case Op::give:
        give(instruction.operands);
        break;
      case Op::trap: {
        const Pair message = writer_.read_pair(places_.ref(instruction.operands[0]));
        writer_.trap(Fault::message, message.first, message.second);
        break;
      }
      default:
        writer_.unreachable();
        break;
    }
  }

  void give(const std::vector<ir::Place>& operands) {
    if (operands.empty()) {
      writer_.give();
    } else if (places_.kind(operands[0]) == TypeKind::never) {
      writer_.unreachable();
    } else if (function_.yields_place) {
      writer_.give({places_.ref(operands[0]).address});
    } else if (incoming_.result != nullptr) {
      places_.copy({incoming_.result, function_.result}, operands[0]);
      writer_.give();
    } else {
      writer_.give(places_.is_literal(operands[0]) ? Values{places_.number(operands[0])}
                                                   : writer_.read(places_.ref(operands[0])));
    }
  }

  const ir::Unit& unit_;
  const ir::Function& function_;
  Writer& writer_;
  Incoming incoming_;
  Places places_;
  std::vector<Block> blocks_;

  /// The block of the array whose length was last read. A check of an index pretends to need it, so
  /// that it is read before the check, from where it can leave a loop along with the length.
  Value measured_block_ = nullptr;
};

/// LLVM inlines no function into itself, though half the calls of one that branches do little.
bool is_worth_unrolling(const ir::Function& function, ir::FunctionId id) {
  size_t instructions = 0;
  size_t own_calls = 0;
  for (const ir::Block& block : function.blocks) {
    instructions += block.instructions.size();
    own_calls += std::ranges::count_if(block.instructions, [&](const ir::Instruction& instruction) {
      return instruction.op == Op::call && instruction.id == id.index;
    });
  }
  return own_calls >= 2 && own_calls <= 4 && instructions <= 50 && !function.is_cold;
}

}  // namespace

void write_functions(Generator& generator) {
  const ir::Unit& unit = generator.unit;
  for (size_t index = 0; index < unit.functions.size(); ++index) {
    if (!unit.functions[index].blocks.empty()) {
      generator.functions[index] = declare_function(generator, unit.functions[index]);
    }
  }
  const std::vector<KnownConstant> constants = study_constants(generator);
  const std::vector<uint64_t> costs = call_costs(unit, generator.layouts);
  for (uint32_t index = 0; index < unit.functions.size(); ++index) {
    const ir::Function& function = unit.functions[index];
    const auto write_as = [&](Value made) {
      Writer writer(generator, made);
      generator.debug.begin_function({index}, made);
      FunctionWriter(writer, function, constants).write(costs[index]);
    };
    Value made = generator.functions[index];
    if (made == nullptr) {
      continue;
    }
    if (generator.options.optimise && is_worth_unrolling(function, {index}) &&
        generator.layouts[function.result].size <= most_bytes_to_split) {
      Value inner = declare_function(generator, function);
      add_attribute(inner, "alwaysinline");
      write_as(inner);
      generator.functions[index] = inner;
    }
    write_as(made);
    generator.functions[index] = made;
  }
}

}  // namespace apsis::codegen
