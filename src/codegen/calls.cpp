#include "codegen/calls.h"

#include "codegen/foreign_calls.h"
#include "codegen/primitives.h"

namespace apsis::codegen {
namespace {

std::vector<LLVMTypeRef> leaf_types(const Generator& generator, ir::TypeId type) {
  std::vector<LLVMTypeRef> types;
  if (const auto& leaves = generator.layouts[type].leaves) {
    for (const Leaf& leaf : *leaves) {
      types.push_back(leaf.type);
    }
  }
  return types;
}

LLVMTypeRef result_type(const Generator& generator, ir::TypeId type) {
  const std::vector<LLVMTypeRef> types = leaf_types(generator, type);
  if (types.empty() || !generator.is_passed_by_value(type)) {
    return LLVMVoidType();
  }
  return types.size() == 1 ? types[0] : struct_type(types);
}

bool has_large_result(const Generator& generator, const ir::Function& function) {
  return !function.yields_place && !generator.is_passed_by_value(function.result);
}

void pass(Writer& writer, const Ref& argument, bool is_lent, Values& passed) {
  if (is_lent || !writer.generator.is_passed_by_value(argument.type)) {
    passed.push_back(argument.address);
    return;
  }
  for (Value leaf : writer.read(argument)) {
    passed.push_back(leaf);
  }
}

void keep_result(Writer& writer, Value given, const Ref& result) {
  if (LLVMTypeOf(given) == LLVMVoidType()) {
    return;
  }
  Values leaves(writer.leaves(result.type).size(), given);
  for (unsigned index = 0; leaves.size() > 1 && index < leaves.size(); ++index) {
    leaves[index] = writer.field(given, index);
  }
  writer.write(result, leaves);
}

/// Takes a function value's two words, the depth, and then what is passed for its result and its
/// parameters. Its calls are direct, so that they can be inlined.
void write_dispatch(Writer& writer, ir::TypeId type, const Values& parameters) {
  Generator& generator = writer.generator;
  const std::vector<uint32_t>& closures = generator.closures[type];
  std::vector<uint64_t> ids;
  ids.reserve(closures.size());
  for (const uint32_t index : closures) {
    ids.push_back(generator.unit.closures[index].stable_id);
  }
  const auto rest = parameters.begin() +
                    (generator.is_passed_by_value(generator.unit[type].parts.back()) ? 3 : 4);
  writer.dispatch(parameters[0], ids, [&](size_t index) {
    const ir::Closure& closure = generator.unit.closures[closures[index]];
    Values passed{writer.context};
    passed.insert(passed.end(), parameters.begin() + 2, rest);
    pass(writer, writer.contents(parameters[1], closure.captures), false, passed);
    passed.insert(passed.end(), rest, parameters.end());
    Value given = writer.call(generator.functions[closure.function.index], passed);
    writer.give(LLVMTypeOf(given) == LLVMVoidType() ? Values{} : Values{given});
  });
  writer.unreachable();
}

}  // namespace

Value declare_function(const Generator& generator, const ir::Function& function) {
  std::vector<LLVMTypeRef> types{pointer_type(), LLVMInt64Type()};
  std::vector<std::pair<unsigned, ir::TypeId>> addresses;
  const auto add_address = [&](ir::TypeId type) {
    types.push_back(pointer_type());
    addresses.emplace_back(types.size(), type);
  };
  if (has_large_result(generator, function)) {
    add_address(function.result);
  }
  for (uint32_t index = 0; index < function.parameters.size(); ++index) {
    const ir::TypeId type = function.slots[{index}].type;
    if (function.parameters[index] == ir::Passing::lent || !generator.is_passed_by_value(type)) {
      add_address(type);
    } else {
      const std::vector<LLVMTypeRef> leaves = leaf_types(generator, type);
      types.insert(types.end(), leaves.begin(), leaves.end());
    }
  }
  Value made = generator.add_function(
      "script:" + function.symbol,
      function_type(
          function.yields_place ? pointer_type() : result_type(generator, function.result), types));
  for (const auto& [index, type] : addresses) {
    add_attribute(made, "noalias", 0, index);
    add_attribute(made, "align", generator.layouts[type].alignment, index);
    if (generator.layouts[type].size > 0) {
      add_attribute(made, "dereferenceable", generator.layouts[type].size, index);
    }
  }
  if (function.is_cold) {
    add_attribute(made, "cold");
    forbid_inlining(made);
  } else if (!function.yields_place &&
             generator.layouts[function.result].size > most_bytes_to_split) {
    // The inliner takes writing a result to cost nothing, however large it is.
    forbid_inlining(made);
  } else if (function.is_inline && !function.counts_depth) {
    add_attribute(made, "alwaysinline");
  }
  return made;
}

Incoming receive(Writer& writer, const ir::Function& function) {
  unsigned next = 1;
  const auto take = [&] { return LLVMGetParam(writer.function(), next++); };
  writer.depth = take();
  Incoming incoming;
  if (has_large_result(writer.generator, function)) {
    incoming.result = take();
  }
  for (uint32_t index = 0; index < function.parameters.size(); ++index) {
    const ir::TypeId type = function.slots[{index}].type;
    if (function.parameters[index] == ir::Passing::lent ||
        !writer.generator.is_passed_by_value(type)) {
      incoming.parameters.push_back({take(), type});
      continue;
    }
    const Ref& copy = incoming.parameters.emplace_back(writer.temporary(type));
    for (const Leaf& leaf : writer.leaves(type)) {
      writer.write(copy, leaf, take());
    }
  }
  return incoming;
}

Value call_function(Writer& writer, ir::FunctionId id, const std::vector<Ref>& arguments,
                    const Ref& result) {
  const ir::Function& function = writer.generator.unit[id];
  if (function.linkage == ir::Linkage::primitive) {
    write_primitive(writer, function.symbol, arguments, result);
    return nullptr;
  }
  if (function.linkage != ir::Linkage::script) {
    call_foreign(writer, function, arguments, result);
    return nullptr;
  }
  Values passed{writer.context, writer.depth};
  if (has_large_result(writer.generator, function)) {
    passed.push_back(result.address);
  }
  for (size_t index = 0; index < arguments.size(); ++index) {
    pass(writer, arguments[index], function.parameters[index] == ir::Passing::lent, passed);
  }
  Value given = writer.call(writer.generator.functions[id.index], passed);
  if (function.yields_place) {
    return given;
  }
  keep_result(writer, given, result);
  return nullptr;
}

void call_value(Writer& writer, ir::TypeId type, const Pair& value,
                const std::vector<Ref>& arguments, const Ref& result) {
  Values passed{value.first, value.second, writer.depth};
  if (!writer.generator.is_passed_by_value(result.type)) {
    passed.push_back(result.address);
  }
  for (size_t index = 0; index < arguments.size(); ++index) {
    const bool is_lent = index < 32 && (writer.generator.unit[type].lent >> index & 1U) != 0;
    pass(writer, arguments[index], is_lent, passed);
  }
  Value given = writer.call_helper(
      {.name = fmt::format("call {}", type.index),
       .result = result_type(writer.generator, result.type),
       .write = [type](Writer& inner, const Values& all) { write_dispatch(inner, type, all); }},
      passed);
  keep_result(writer, given, result);
}

}  // namespace apsis::codegen
