#include "codegen/llvm_api/machine.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/Support.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <array>
#include <mutex>

#include "base/assert.h"
#include "codegen/llvm_api/linker.h"

namespace apsis::codegen {
namespace {

std::string take(char* message) {
  std::string text = message == nullptr ? "" : message;
  LLVMDisposeMessage(message);
  return text;
}

void tune_llvm() {
  static std::once_flag tuned;
  std::call_once(tuned, [] {
    const std::array arguments{
        "apsisc",
        // Otherwise the choices in sorts and heaps become branches, of which half are mispredicted.
        "-x86-cmov-converter=false",
        // Pairs of integers would go into vectors only to be taken out for their checks.
        "-slp-threshold=4"};
    LLVMParseCommandLineOptions(arguments.size(), arguments.data(), "");
  });
}

}  // namespace

Result<Machine> Machine::make(const Options& options) {
  tune_llvm();
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMInitializeNativeAsmParser();
  const std::string triple = take(LLVMGetDefaultTargetTriple());
  LLVMTargetRef target = nullptr;
  char* message = nullptr;
  if (LLVMGetTargetFromTriple(triple.c_str(), &target, &message) != 0) {
    return failure("LLVM cannot compile for this machine: {}", take(message));
  }
  Machine machine;
  machine.optimises_ = options.optimise;
  machine.machine_ = {
      LLVMCreateTargetMachine(target, triple.c_str(), options.processor.c_str(), "",
                              options.optimise ? LLVMCodeGenLevelDefault : LLVMCodeGenLevelNone,
                              LLVMRelocPIC, LLVMCodeModelDefault),
      LLVMDisposeTargetMachine};
  return machine;
}

Module Machine::make_module() const {
  Module module(LLVMModuleCreateWithName("script"), LLVMDisposeModule);
  LLVMSetTarget(module.get(), take(LLVMGetTargetMachineTriple(machine_.get())).c_str());
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine_.get());
  LLVMSetModuleDataLayout(module.get(), layout);
  LLVMDisposeTargetData(layout);
  return module;
}

Result<> Machine::optimise(LLVMModuleRef module) const {
  char* message = nullptr;
  const bool is_malformed = LLVMVerifyModule(module, LLVMReturnStatusAction, &message) != 0;
  if (const std::string why = take(message); is_malformed) {
    return failure("the compiler made malformed code, which is a bug in it: {}", why);
  }
  if (!optimises_) {
    return {};
  }
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetSLPVectorization(options, 1);
  LLVMErrorRef error = LLVMRunPasses(module, "default<O3>", machine_.get(), options);
  APSIS_ASSERT(error == nullptr);
  LLVMDisposePassBuilderOptions(options);
  return {};
}

Result<> Machine::write_library(LLVMModuleRef module, const std::string& path) const {
  char* message = nullptr;
  LLVMMemoryBufferRef buffer = nullptr;
  if (LLVMTargetMachineEmitToMemoryBuffer(machine_.get(), module, LLVMObjectFile, &message,
                                          &buffer) != 0) {
    return failure("cannot make machine code: {}", take(message));
  }
  Result<> linked = link_library({LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)}, path);
  LLVMDisposeMemoryBuffer(buffer);
  return linked;
}

}  // namespace apsis::codegen
