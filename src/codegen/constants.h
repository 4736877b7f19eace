#pragma once

#include "codegen/generator.h"

namespace apsis::codegen {

/// What the optimiser can be told of a constant, which is otherwise made when the script starts.
struct KnownConstant {
  /// It is small and is only arithmetic on literals, so it can be worked out wherever it is used.
  bool is_foldable = false;

  /// If it is an array of literals, a copy of its items that LLVM can see.
  Value table = nullptr;
};

/// For each of `Unit::constants`. Their functions have been declared.
std::vector<KnownConstant> study_constants(const Generator& generator);

}  // namespace apsis::codegen
