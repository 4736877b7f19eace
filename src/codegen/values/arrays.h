#pragma once

#include "codegen/values/writer.h"

// Each does what its namesake in `ir::Op` says.

namespace apsis::codegen {

Value is_unique_array(Writer& writer, const Ref& array);
void make_unique(Writer& writer, const Ref& array);
void reserve(Writer& writer, const Ref& array, Value wanted);
void move_items(Writer& writer, const Ref& array, Value to, Value from, Value count);

}  // namespace apsis::codegen
