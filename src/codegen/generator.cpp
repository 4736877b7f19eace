#include "codegen/generator.h"

#include <algorithm>
#include <cstring>

#include "codegen/values/writer.h"
#include "runtime/strings.h"

namespace apsis::codegen {
namespace {

constexpr std::string_view never_traps = "apsis-never-traps";

// LLVM's `memory` attribute has two bits, read and write, for each of: what arguments point to,
// what the module cannot see, and the rest.
constexpr uint64_t reads_all = 0b01'01'01;
constexpr uint64_t changes_hidden = 0b00'11'00;

void declare_effects(Value function, Effects effects) {
  if (effects <= Effects::frees) {
    add_text_attribute(function, never_traps, "");
  }
  if (effects <= Effects::reads) {
    add_attribute(function, "willreturn");
    add_attribute(function, "memory", effects == Effects::reads ? reads_all : 0);
  } else if (effects == Effects::allocates) {
    add_attribute(function, "memory", reads_all | changes_hidden);
  } else if (effects == Effects::traps) {
    add_attribute(function, "noreturn");
    add_attribute(function, "cold");
    add_attribute(function, "memory", changes_hidden);
  }
}

}  // namespace

Generator::Generator(LLVMModuleRef made, const ir::Unit& source, const lang::Workspace& scripts,
                     const Options& chosen)
    : module(made),
      unit(source),
      workspace(scripts),
      options(chosen),
      layouts(source),
      debug(made, source, scripts, layouts, chosen.optimise),
      functions(source.functions.size()),
      texts_(source.texts.size()) {
  // Offset 0 reads as a block that nobody owns.
  add_literal_room(sizeof(runtime::StringHeader));
  for (const ir::Constant& constant : unit.constants) {
    constant_offsets.push_back(add_literal_room(layouts[constant.type].size));
  }
  for (const ir::Function& function : unit.functions) {
    for (const ir::Block& block : function.blocks) {
      for (const ir::Instruction& instruction : block.instructions) {
        if (instruction.op == ir::Op::closure) {
          closures[unit.type_of(function, instruction.target)].push_back(instruction.id);
        }
      }
    }
  }
  for (auto& [type, indices] : closures) {
    std::ranges::sort(indices);
    indices.erase(std::ranges::unique(indices).begin(), indices.end());
  }
}

Value Generator::add_function(const std::string& name, LLVMTypeRef type) const {
  Value function = LLVMAddFunction(module, name.c_str(), type);
  LLVMSetLinkage(function, LLVMInternalLinkage);
  add_attribute(function, "nounwind");
  add_attribute(function, "dereferenceable", sizeof(runtime::Context), 1);
  add_attribute(function, "align", alignof(runtime::Context), 1);

  // A stack trace needs every frame, and each call to stay apart from those on other lines.
  add_attribute(function, "uwtable", 2);
  add_attribute(function, "nomerge");
  add_text_attribute(function, "disable-tail-calls", "true");

  add_text_attribute(function, "probe-stack", "inline-asm");
  add_text_attribute(function, "target-cpu", options.processor);
  add_text_attribute(function, "tune-cpu", "generic");
  return function;
}

Value Generator::import(Import wanted, LLVMTypeRef type, Effects effects) {
  // The name is no C function's, so that LLVM never works out a call with the compiler's own libm.
  char* type_text = LLVMPrintTypeToString(type);
  const std::string name = fmt::format("import:{}:{}:{}:{}:{}", wanted.library, wanted.name,
                                       wanted.signature, static_cast<int>(effects), type_text);
  LLVMDisposeMessage(type_text);
  if (Value known = LLVMGetNamedFunction(module, name.c_str())) {
    return known;
  }
  Value declaration = LLVMAddFunction(module, name.c_str(), type);
  add_attribute(declaration, "nounwind");
  add_attribute(declaration, "nomerge");
  declare_effects(declaration, effects);
  wanted.symbol = name;
  imports.push_back(std::move(wanted));
  return declaration;
}

Value Generator::helper(Helper wanted) {
  const std::string name = "helper:" + wanted.name;
  if (Value known = LLVMGetNamedFunction(module, name.c_str())) {
    return known;
  }
  wanted.parameters.insert(wanted.parameters.begin(), pointer_type());
  Value function = add_function(name, function_type(wanted.result, wanted.parameters));
  declare_effects(function, wanted.effects);
  if (!wanted.may_inline) {
    forbid_inlining(function);
  }
  unwritten_.emplace_back(function, std::move(wanted));
  return function;
}

void Generator::write_helpers() {
  for (; !unwritten_.empty(); unwritten_.pop_front()) {
    const auto& [function, wanted] = unwritten_.front();
    Values parameters(LLVMCountParams(function));
    LLVMGetParams(function, parameters.data());
    parameters.erase(parameters.begin());
    Writer writer(*this, function);
    wanted.write(writer, parameters);
    if (!writer.has_ended()) {
      writer.give();
    }
  }
}

Value Generator::add_constant(Value initial) const {
  Value global = LLVMAddGlobal(module, LLVMTypeOf(initial), "");
  LLVMSetInitializer(global, initial);
  LLVMSetLinkage(global, LLVMPrivateLinkage);
  LLVMSetGlobalConstant(global, 1);
  LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
  LLVMSetAlignment(global, runtime::Heap::grain);
  return global;
}

Value Generator::text(size_t index) {
  if (texts_[index] != nullptr) {
    return texts_[index];
  }
  const std::string& bytes = unit.texts[index];
  runtime::String string;
  if (bytes.size() <= runtime::String::longest_short) {
    string = runtime::make_short(bytes);
  } else {
    const runtime::StringHeader header{{0, bytes.size()}, runtime::hash_of_long(bytes)};
    string = {add_literal_room(sizeof(header) + bytes.size()),
              bytes.size() + runtime::String::long_flag};
    std::memcpy(&literals[string.low], &header, sizeof(header));
    bytes.copy(&literals[string.low + sizeof(header)], bytes.size());
  }
  Values halves{int64(string.low), int64(string.high)};
  return texts_[index] = add_constant(LLVMConstStruct(halves.data(), 2, 0));
}

bool Generator::is_passed_by_value(ir::TypeId type) const {
  // LLVM's quick instruction selector gives up on a function with several results.
  const auto& leaves = layouts[type].leaves;
  return leaves && leaves->size() <= (options.optimise ? 4 : 1);
}

uint64_t Generator::add_literal_room(uint64_t size) {
  const uint64_t offset = literals.size();
  literals.resize(offset + runtime::Heap::rounded(size));
  return offset;
}

bool may_trap(Value function) {
  return LLVMGetIntrinsicID(function) == 0 &&
         LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, never_traps.data(),
                                       never_traps.size()) == nullptr;
}

}  // namespace apsis::codegen
