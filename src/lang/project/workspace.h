#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "lang/syntax/tree.h"

namespace apsis::lang {

using ModuleId = Id<struct ModuleTag>;

/// A folder of scripts, or a lone file.
struct Module {
  /// Such as `std.random`, as `use` gives it.
  std::string name;
  std::vector<const Tree*> files;

  bool is_standard = false;
  bool allows_unsafe = false;

  /// Those that see its private names.
  std::vector<ModuleId> friends;
};

/// All the parsed scripts of one program. A `use` that forms a cycle or that the project forbids
/// has been reported; one that names no module is left for the checker.
struct Workspace {
  Sources sources;
  Diagnostics diagnostics;
  std::deque<Tree> trees;
  Table<ModuleId, Module> modules;

  /// `std.core`, whose public names need no `use`.
  ModuleId core;

  /// The one that holds `main`.
  ModuleId root;

  /// The modules that could be used, loaded or not, for suggestions.
  std::function<std::vector<std::string>()> list_modules;

  /// Adds to `sources` the data file at a path from the folder of a script.
  std::function<Result<FileId>(Sources& sources, FileId script, std::string_view path)> load_data;
};

}  // namespace apsis::lang
