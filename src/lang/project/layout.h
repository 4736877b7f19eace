#pragma once

#include <map>
#include <string>
#include <vector>

#include "documents/module_rules.h"
#include "lang/project/loader.h"
#include "lang/project/shelf.h"

namespace apsis::lang {

inline constexpr std::string_view root_module = "main";

/// Where a program's files are, and the rules that its modules follow.
struct Layout {
  Shelf standard;

  /// The project, or the folder of the lone script.
  Shelf own;

  /// The folder of `own` under which its modules lie.
  std::filesystem::path modules_folder;

  /// In `own`; empty unless it is the root module.
  std::filesystem::path lone_script;

  std::string root_name{root_module};

  /// Modules that are loaded whether they are used or not.
  std::vector<std::string> always_loaded;

  bool allow_unsafe = false;

  /// `rules` point into it.
  documents::Document project;
  std::map<std::string, documents::ModuleRules> rules;
};

bool is_standard_module(std::string_view name);

/// The name of the module in `folder`, which lies under `top`.
std::string module_name(const std::filesystem::path& folder, const std::filesystem::path& top);

/// Works out which kind of program `path` names, as `load_workspace` describes.
Checked<Layout> find_layout(const std::filesystem::path& path, const LoadOptions& options);

}  // namespace apsis::lang
