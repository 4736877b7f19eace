#pragma once

#include "codegen/values/writer.h"

// Code that visits each block that a value holds.

namespace apsis::codegen {

void retain(Writer& writer, const Ref& ref);
void release(Writer& writer, const Ref& ref);

/// Makes a value that another context wrote into one that this owns: its own blocks are retained,
/// constants are kept, and all others are copied whole.
void adopt(Writer& writer, const Ref& ref);

}  // namespace apsis::codegen
