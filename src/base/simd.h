#pragma once

#include <cstdint>
#include <string_view>

#include "base/result.h"

namespace apsis {

/// The vector instructions that the engine may use. Results are the same at every level.
enum class SimdLevel : uint8_t { best, avx2, sse4, scalar };

/// Chooses the level for the whole process, or fails if this CPU lacks it. Call it between steps.
Result<> set_simd_level(SimdLevel level);

/// The name of the instructions in use, such as "AVX2".
std::string_view simd_name();

}  // namespace apsis
