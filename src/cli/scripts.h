#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/command.h"
#include "documents/errors.h"
#include "lang/project/workspace.h"

// What the commands that take scripts share. Only apsisc holds LLVM, so compiling starts that.

namespace apsis::cli {

struct ScriptOptions {
  /// Adds `--unoptimised` and `--allow-unsafe`.
  void declare(Options& options);

  bool unoptimised = false;
  bool allow_unsafe = false;
};

void declare_allow_unsafe(Options& options, bool& value);

/// As `lang::load_workspace`, but it also fails if the rest of a project's `apsis.toml` is wrong.
Checked<lang::Workspace> load_scripts(const std::filesystem::path& path, bool allow_unsafe);

/// Whether a path looks like a script or a TOML file, which no output may replace.
bool names_source(const std::filesystem::path& path);

enum class Product : uint8_t { program, tests, program_for_any_processor };

struct Compiled {
  std::string library;

  /// Where the cache holds it; empty if it does not.
  std::filesystem::path file;

  /// The names of the scripts and data files.
  std::vector<std::string> sources;
};

/// From the cache if it is there. Errors in scripts have been printed, and are not in the result.
Checked<Compiled> compile(const std::filesystem::path& path, const ScriptOptions& options,
                          Product product);

/// Compiles the script and becomes the process that runs it. It returns only on failure.
Exit run_script(const std::filesystem::path& path, const ScriptOptions& options, int64_t threads,
                const std::vector<std::string>& arguments);

}  // namespace apsis::cli
