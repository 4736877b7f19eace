#pragma once

#include "codegen/values/writer.h"

namespace apsis::codegen {

bool is_primitive(std::string_view symbol);

/// Writes in line an `@intrinsic` that the IR leaves to the code generator.
void write_primitive(Writer& writer, std::string_view symbol, const std::vector<Ref>& arguments,
                     const Ref& result);

}  // namespace apsis::codegen
