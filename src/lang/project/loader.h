#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>

#include "documents/errors.h"
#include "lang/project/workspace.h"

namespace apsis::lang {

/// The longest script or data file.
inline constexpr size_t most_file_bytes = size_t{16} << 20U;

/// The most text in one program.
inline constexpr size_t most_program_bytes = size_t{128} << 20U;

/// The most folders under a project's `src/`, and modules in a program.
inline constexpr size_t most_modules = 4096;

/// What `APSIS_STD` names, or else `std` beside the folder that holds this program.
std::filesystem::path standard_library_folder();

/// Whether a path ends in `.aps`, in any letter case.
bool is_script(const std::filesystem::path& path);

/// The `apsis.toml` of the project that `path` stands for; empty if it stands for none.
std::filesystem::path project_file_of(const std::filesystem::path& path);

struct LoadOptions {
  std::filesystem::path standard_library = standard_library_folder();

  /// For a lone file and its modules. A project says so in `apsis.toml`.
  bool allow_unsafe = false;
};

/// Reads and parses the program at `path`, which is a lone script; a project's folder, its
/// `apsis.toml` or a script under its `src/`; or a module of the standard library, which is then
/// the root under its own name.
///
/// The modules are `std.core`, the root, a project's others by name, and then the rest as they are
/// first used. It fails if a file cannot be read or `apsis.toml` is wrong. Errors in scripts are
/// in the workspace's diagnostics, and the checker can go on from them.
Checked<Workspace> load_workspace(const std::filesystem::path& path,
                                  const LoadOptions& options = {});

/// The same for a lone script called `main.aps`. `beside` holds the files around it by path, such
/// as "geo/circle.aps". Only the standard library is read from disk.
Checked<Workspace> workspace_from_text(std::string text,
                                       std::map<std::string, std::string> beside = {},
                                       const LoadOptions& options = {});

}  // namespace apsis::lang
