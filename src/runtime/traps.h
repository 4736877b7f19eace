#pragma once

#include <string>

#include "runtime/strand.h"

namespace apsis::runtime {

/// For compiled code, which names the frame itself so that its checks need no `CallMark`.
[[noreturn]] void trap_fault(Context& context, FrameId frame, uint32_t fault, uint64_t first,
                             uint64_t second);

[[noreturn]] void trap_quota(Context& context);

/// Ends the script with the `Strand::ending` that a worker met, as if it had been called from here.
[[noreturn]] void pass_on(Context& context);

Location location_of(const Manifest& manifest, FrameId frame);

/// The error at the innermost line outside the standard library, and the calls that led to it.
std::string describe_trap(const Manifest& manifest, const std::string& message,
                          const std::vector<FrameId>& frames);

}  // namespace apsis::runtime
