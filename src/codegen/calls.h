#pragma once

#include "codegen/values/writer.h"

// How arguments and results are passed.
//
// A script's function takes the context, the depth, the address of its result if that is large, and
// then each parameter: a small one as its leaves, and a large or lent one by its address.

namespace apsis::codegen {

Value declare_function(const Generator& generator, const ir::Function& function);

/// Where the parameters of the function being written are, and its result if that is large.
struct Incoming {
  std::vector<Ref> parameters;
  Value result = nullptr;
};

Incoming receive(Writer& writer, const ir::Function& function);

/// Of any linkage. Gives the address of the place, if it yields one.
Value call_function(Writer& writer, ir::FunctionId id, const std::vector<Ref>& arguments,
                    const Ref& result);

void call_value(Writer& writer, ir::TypeId type, const Pair& value,
                const std::vector<Ref>& arguments, const Ref& result);

}  // namespace apsis::codegen
