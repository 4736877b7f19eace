#pragma once

#include <llvm-c/TargetMachine.h>

#include <memory>
#include <string>

#include "codegen/compile.h"

namespace apsis::codegen {

using Module = std::unique_ptr<LLVMOpaqueModule, void (*)(LLVMModuleRef)>;

/// LLVM's optimiser and back end for this kind of processor.
class Machine {
 public:
  static Result<Machine> make(const Options& options);

  Module make_module() const;

  /// Fails if the module is malformed, which is a bug in the compiler.
  Result<> optimise(LLVMModuleRef module) const;

  Result<> write_library(LLVMModuleRef module, const std::string& path) const;

 private:
  std::shared_ptr<LLVMOpaqueTargetMachine> machine_;
  bool optimises_ = false;
};

}  // namespace apsis::codegen
