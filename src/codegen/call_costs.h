#pragma once

#include "codegen/values/layout.h"

namespace apsis::codegen {

/// For each function, how much a call of it counts towards `runtime::most_calls`. That grows with
/// its variables and with those of the uncounted calls that it makes, so that no recursion can
/// overflow the stack. It depends only on the unit.
std::vector<uint64_t> call_costs(const ir::Unit& unit, const Layouts& layouts);

}  // namespace apsis::codegen
