#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/result.h"

namespace apsis::os {

/// The bytes of a file or pipe. Fails if there are more than `most_bytes`.
Result<std::string> read_file(const std::filesystem::path& path, size_t most_bytes);

/// Writes under a temporary name, syncs and renames, so that whatever happens `path` holds either
/// all of its old bytes or all of the new. A device or pipe is written directly.
Result<> write_file(const std::filesystem::path& path, std::string_view bytes);

/// Adds to the end of a file, which is made if it is missing.
Result<> append_to_file(const std::filesystem::path& path, std::string_view bytes);

/// Whether a person is likely to be watching stderr.
bool stderr_is_terminal();

}  // namespace apsis::os
