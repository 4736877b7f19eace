#pragma once

#include <string>

#include "cli/command.h"

namespace apsis::cli {

/// The option `--simd`.
class SimdOption {
 public:
  void declare(Options& options);

  /// Fails if this CPU lacks the level that was asked for.
  Result<> apply() const;

 private:
  std::string level_ = "best";
};

}  // namespace apsis::cli
