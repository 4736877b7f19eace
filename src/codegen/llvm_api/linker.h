#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

namespace apsis::codegen {

/// Makes a shared library of one object file. The few functions that it leaves undefined, such as
/// `memcpy`, come from the C library of the program that loads it.
Result<> link_library(std::string_view object, const std::string& path);

}  // namespace apsis::codegen
