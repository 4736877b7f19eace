#pragma once

#include <string>

#include "base/result.h"
#include "lang/ir/unit.h"
#include "lang/project/workspace.h"

namespace apsis::codegen {

struct Options {
  /// Either way a script gives the same results and traps. Optimised code has only lines and
  /// functions in its DWARF; plain code also has variables and types.
  bool optimise = true;

  /// As LLVM names it; see `runtime::best_processor`.
  std::string processor;
};

/// Writes a shared library for `runtime::Library` to load.
Result<> compile(const lang::ir::Unit& unit, const lang::Workspace& workspace,
                 const Options& options, const std::string& path);

/// The LLVM IR that `compile` would make machine code of.
Result<std::string> dump_llvm(const lang::ir::Unit& unit, const lang::Workspace& workspace,
                              const Options& options);

}  // namespace apsis::codegen
