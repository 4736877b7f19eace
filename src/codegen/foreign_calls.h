#pragma once

#include "codegen/values/writer.h"

namespace apsis::codegen {

/// Calls a `runtime::Native` or a C function.
void call_foreign(Writer& writer, const ir::Function& function, const std::vector<Ref>& arguments,
                  const Ref& result);

}  // namespace apsis::codegen
