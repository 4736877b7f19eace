#pragma once

#include "lang/ir/passes/stability.h"

namespace apsis::lang::ir {

/// Gives an `owner` to variables that only ever hold parts of one value that does not change
/// meanwhile, such as the best item so far or the node that a search has come to.
void find_views(const Unit& unit, Function& function, Stability& stability);

}  // namespace apsis::lang::ir
