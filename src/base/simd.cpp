#include "base/simd.h"

#include <hwy/targets.h>

namespace apsis {
namespace {

int64_t targets_of(SimdLevel level) {
  switch (level) {
    case SimdLevel::avx2:
      return HWY_AVX2;
    case SimdLevel::sse4:
      return HWY_SSE4;
    case SimdLevel::scalar:
      return HWY_SCALAR;
    case SimdLevel::best:
      break;
  }
  return HWY_TARGETS;
}

int64_t targets_of_this_cpu() {
  static const int64_t targets = hwy::SupportedTargets() | HWY_SCALAR;
  return targets;
}

}  // namespace

Result<> set_simd_level(SimdLevel level) {
  const int64_t targets = targets_of(level) & targets_of_this_cpu();
  if (targets == 0) {
    return failure("this CPU has no {} instructions", hwy::TargetName(targets_of(level)));
  }
  // Unlike `DisableTargets`, this also holds after a later call to `SupportedTargets`.
  hwy::SetSupportedTargetsForTest(targets);
  return {};
}

std::string_view simd_name() {
  // Better targets have lower bits.
  const int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
  return hwy::TargetName(targets & -targets);
}

}  // namespace apsis
