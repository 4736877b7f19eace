#pragma once

#include <filesystem>
#include <string_view>

namespace apsis::os {

/// Absolute, with links followed as far as the path exists.
std::filesystem::path full_path(const std::filesystem::path& path);

/// Whether `path` is `folder` or lies under it, going by their text alone.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Ignores the case of ASCII letters.
bool same_name(const std::filesystem::path& name, std::string_view other);

/// The file in `folder` called `name`, or that with its extension or all of it in capitals. Empty
/// if there is none.
std::filesystem::path find_in(const std::filesystem::path& folder, std::string_view name);

/// The nearest such file in the folders above `path`; relative if `path` is.
std::filesystem::path find_above(const std::filesystem::path& path, std::string_view name);

/// The file of the running program.
std::filesystem::path program_path();

/// An environment variable; empty if it is not set.
std::string_view environment(const char* name);

}  // namespace apsis::os
