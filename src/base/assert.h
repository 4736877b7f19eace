#pragma once

namespace apsis {

[[noreturn]] void fail_assertion(const char* condition, const char* file, int line);

}  // namespace apsis

/// Stops the program when `condition` is false, in every build. For bugs; bad input is a `Result`.
#define APSIS_ASSERT(condition) \
  ((condition) ? void() : ::apsis::fail_assertion(#condition, __FILE__, __LINE__))
