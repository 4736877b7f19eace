#include "codegen/manifest.h"

#include <llvm-c/DebugInfo.h>

#include <unordered_map>

#include "codegen/calls.h"
#include "runtime/manifest.h"

namespace apsis::codegen {
namespace {

using runtime::FrameId;

constexpr std::string_view marks_section = "apsis_marks";

Value write_entry(Generator& generator, const std::string& name, FunctionRef<Value(Writer&)> body) {
  Value function = generator.add_function(
      "entry:" + name, function_type(LLVMInt64Type(), {pointer_type(), LLVMInt64Type()}));
  LLVMSetLinkage(function, LLVMExternalLinkage);
  LLVMSetVisibility(function, LLVMHiddenVisibility);
  Writer writer(generator, function);
  writer.depth = LLVMGetParam(function, 1);
  writer.give({body(writer)});
  return function;
}

Value write_entry_for(Generator& generator, const std::string& name, ir::FunctionId id) {
  // Inlined into an entry, it would have no DWARF.
  forbid_inlining(generator.functions[id.index]);
  return write_entry(generator, name, [&](Writer& writer) {
    const Ref result = writer.temporary(generator.unit[id].result);
    call_function(writer, id, {}, result);
    return writer.layout(result).size == 0 ? int64(0) : writer.read(result)[0];
  });
}

class ManifestWriter {
 public:
  explicit ManifestWriter(Generator& generator)
      : generator_(generator),
        builder_(LLVMCreateBuilder(), LLVMDisposeBuilder),
        texts_(1, '\0'),
        frames_(1, runtime::Frame{}) {
    LLVMTypeRef table = LLVMArrayType2(pointer_type(), generator.imports.size());
    addresses_ = LLVMAddGlobal(generator.module, table, "addresses");
    LLVMSetInitializer(addresses_, LLVMConstNull(table));
    LLVMSetLinkage(addresses_, LLVMInternalLinkage);
    for (const Import& import : generator.imports) {
      import_indices_.emplace(import.symbol, imports_.size());
      imports_.push_back({text(import.name), text(import.signature), text(import.library),
                          add_frame(generator.debug.frame_of(import.name, import.span), 0)});
    }
  }

  void finish_calls(Value function) {
    for (Block block = LLVMGetFirstBasicBlock(function); block != nullptr;
         block = LLVMGetNextBasicBlock(block)) {
      for (Value next = LLVMGetFirstInstruction(block); next != nullptr;) {
        Value instruction = std::exchange(next, LLVMGetNextInstruction(next));
        if (LLVMIsACallInst(instruction) != nullptr) {
          finish_call(instruction, next);
        }
      }
    }
  }

  void write(const Entries& entries) {
    std::vector<FrameId> test_frames;
    test_frames.reserve(generator_.unit.tests.size());
    for (const ir::Test& test : generator_.unit.tests) {
      test_frames.push_back(add_frame(generator_.debug.frame_of(test.title, test.span), 0));
    }
    Values tests = entries.tests;
    const std::string section = fmt::format(".pushsection {},\"a\"\n.popsection", marks_section);
    LLVMAppendModuleInlineAsm(generator_.module, section.data(), section.size());
    Values fields{
        int64(runtime::Manifest::current_version),
        bytes_of(texts_),
        bytes_of(frames_),
        linker_symbol("__ehdr_start"),
        linker_symbol("_etext"),
        linker_symbol(fmt::format("__start_{}", marks_section)),
        linker_symbol(fmt::format("__stop_{}", marks_section)),
        int64(imports_.size()),
        bytes_of(imports_),
        addresses_,
        int64(generator_.literals.size()),
        bytes_of(generator_.literals),
        entries.make_constants,
        entries.main != nullptr ? entries.main : LLVMConstNull(pointer_type()),
        int64(tests.size()),
        bytes_of(test_frames),
        generator_.add_constant(LLVMConstArray2(pointer_type(), tests.data(), tests.size()))};
    static_assert(sizeof(runtime::Manifest) == 17 * sizeof(uint64_t));
    Value manifest = generator_.add_constant(LLVMConstStruct(fields.data(), fields.size(), 0));
    LLVMSetLinkage(manifest, LLVMExternalLinkage);
    const std::string_view symbol = runtime::Manifest::symbol;
    LLVMSetValueName2(manifest, symbol.data(), symbol.size());
  }

 private:
  void finish_call(Value call, Value next) {
    Value callee = LLVMGetCalledValue(call);
    bool needs_mark = LLVMIsAFunction(callee) != nullptr && may_trap(callee);
    size_t size = 0;
    const char* name = LLVMGetValueName2(callee, &size);
    if (const auto found = import_indices_.find({name, size}); found != import_indices_.end()) {
      LLVMPositionBuilderBefore(builder_.get(), call);
      Value index = int64(found->second);
      Value slot = LLVMConstInBoundsGEP2(pointer_type(), addresses_, &index, 1);
      LLVMSetOperand(call, LLVMGetNumOperands(call) - 1,
                     LLVMBuildLoad2(builder_.get(), pointer_type(), slot, ""));
      if (generator_.imports[found->second].name == ".trap") {
        LLVMSetOperand(call, 1, int32(frame_of(LLVMInstructionGetDebugLoc(call))));
        LLVMSetOperand(call, 5, LLVMGetPoison(LLVMInt64Type()));
        needs_mark = false;
      }
    }
    if (needs_mark) {
      const std::string mark =
          fmt::format("1:\n.pushsection {},\"a\"\n.balign 4\n.long 1b - ., {}\n.popsection",
                      marks_section, frame_of(LLVMInstructionGetDebugLoc(call)));
      LLVMTypeRef type = function_type(LLVMVoidType(), {});
      LLVMPositionBuilderBefore(builder_.get(), next);
      LLVMBuildCall2(
          builder_.get(), type,
          LLVMGetInlineAsm(type, mark.data(), mark.size(), "", 0, 1, 0, LLVMInlineAsmDialectATT, 0),
          nullptr, 0, "");
    }
  }

  FrameId frame_of(Metadata location) {
    if (location == nullptr) {
      return 0;
    }
    if (const auto known = frame_ids_.find(location); known != frame_ids_.end()) {
      return known->second;
    }
    const FrameId caller = frame_of(LLVMDILocationGetInlinedAt(location));
    return frame_ids_[location] = add_frame(generator_.debug.frame_of(location), caller);
  }

  FrameId add_frame(const SourceFrame& frame, FrameId caller) {
    frames_.push_back(
        {text(frame.function), frame.file ? text(generator_.workspace.sources.name(frame.file)) : 0,
         frame.line, frame.column, generator_.debug.is_standard(frame.file) ? 1U : 0U, caller});
    return frames_.size() - 1;
  }

  runtime::TextOffset text(std::string_view wanted) {
    const auto [found, is_new] = text_offsets_.try_emplace(std::string(wanted), texts_.size());
    if (is_new) {
      texts_.append(wanted).push_back('\0');
    }
    return found->second;
  }

  template <typename Items>
  Value bytes_of(const Items& items) {
    const std::span bytes = std::as_bytes(std::span(items));
    return generator_.add_constant(LLVMConstStringInContext2(
        LLVMGetGlobalContext(), reinterpret_cast<const char*>(bytes.data()), bytes.size(), 1));
  }

  Value linker_symbol(const std::string& name) const {
    Value symbol = LLVMAddGlobal(generator_.module, LLVMInt8Type(), name.c_str());
    LLVMSetVisibility(symbol, LLVMHiddenVisibility);
    return symbol;
  }

  Generator& generator_;
  std::unique_ptr<LLVMOpaqueBuilder, void (*)(LLVMBuilderRef)> builder_;
  Value addresses_;
  std::string texts_;
  std::unordered_map<std::string, runtime::TextOffset> text_offsets_;
  std::vector<runtime::Frame> frames_;
  std::unordered_map<Metadata, FrameId> frame_ids_;
  std::vector<runtime::Import> imports_;
  std::unordered_map<std::string_view, size_t> import_indices_;
};

}  // namespace

Entries write_entries(Generator& generator) {
  const ir::Unit& unit = generator.unit;
  Entries entries;
  entries.make_constants = write_entry(generator, "constants", [&](Writer& writer) {
    for (size_t index = 0; index < unit.constants.size(); ++index) {
      const ir::Constant& constant = unit.constants[index];
      call_function(writer, constant.initial, {},
                    {writer.address_of(int64(generator.constant_offsets[index])), constant.type});
    }
    return int64(0);
  });
  if (unit.entry) {
    entries.main = write_entry_for(generator, "main", unit.entry);
  }
  for (const ir::Test& test : unit.tests) {
    entries.tests.push_back(
        write_entry_for(generator, std::to_string(entries.tests.size()), test.function));
  }
  return entries;
}

void write_manifest(Generator& generator, const Entries& entries) {
  ManifestWriter writer(generator);
  for (Value function = LLVMGetFirstFunction(generator.module); function != nullptr;
       function = LLVMGetNextFunction(function)) {
    writer.finish_calls(function);
  }
  writer.write(entries);
}

}  // namespace apsis::codegen
