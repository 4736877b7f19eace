#pragma once

#include "codegen/generator.h"

namespace apsis::codegen {

/// Declares and writes all the unit's functions that have blocks.
void write_functions(Generator& generator);

}  // namespace apsis::codegen
