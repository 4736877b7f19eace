#include "cli/simd_option.h"

#include <algorithm>

#include "base/simd.h"

namespace apsis::cli {
namespace {

/// In the order of `SimdLevel`.
std::vector<std::string> level_names() {
  return {"best", "avx2", "sse4", "scalar"};
}

}  // namespace

void SimdOption::declare(Options& options) {
  options.choice("--simd", level_, level_names(), "The vector instructions to use");
}

Result<> SimdOption::apply() const {
  const std::vector<std::string> names = level_names();
  return set_simd_level(static_cast<SimdLevel>(std::ranges::find(names, level_) - names.begin()));
}

}  // namespace apsis::cli
