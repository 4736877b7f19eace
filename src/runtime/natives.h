#pragma once

#include <vector>

#include "runtime/native.h"

// The runtime's own functions, by subject.

namespace apsis::runtime {

/// What the code generator calls. Their names begin with a dot, so no script can declare one.
std::vector<Native> support_natives();

std::vector<Native> text_natives();
std::vector<Native> math_natives();

}  // namespace apsis::runtime
