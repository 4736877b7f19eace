#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace apsis::host {

/// `apsis-script`, which lies beside the running program.
std::filesystem::path runner_path();

/// The shared libraries that this process has loaded, less those of C and C++ themselves.
std::vector<std::string> libraries_to_carry();

/// The bytes of an executable that runs the compiled script `library`.
Result<std::string> make_standalone(std::string library);

}  // namespace apsis::host
