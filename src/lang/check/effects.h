#pragma once

#include "lang/check/context.h"

namespace apsis::lang {

/// Sets `Function::touches_host`, and reports each constant and `parallel_for` that does, with the
/// chain of calls. A call of a function value or of a generic's method cannot be followed; the
/// runtime traps there instead.
void check_effects(Context& context);

}  // namespace apsis::lang
