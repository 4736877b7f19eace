#include "lang/project/loader.h"

#include <algorithm>
#include <memory>
#include <set>

#include "lang/project/layout.h"
#include "lang/project/uses.h"
#include "os/paths.h"

namespace apsis::lang {
namespace {

namespace fs = std::filesystem;

/// The files of a program. It outlives the loader, because the checker asks it for data files.
class Files {
 public:
  explicit Files(Layout found) : layout(std::move(found)) {}

  /// Reads each file once.
  Result<FileId> add(Sources& sources, const Shelf& shelf, const fs::path& path) {
    const Place place{&shelf, path};
    if (const auto known = ids_.find(place); known != ids_.end()) {
      return known->second;
    }
    Result<std::string> text = shelf.read(path);
    if (!text) {
      return failure(text.error());
    }
    if (bytes_ + text->size() > most_program_bytes) {
      return failure(Error{fmt::format("with this file the program is larger than the limit of {} "
                                       "bytes",
                                       most_program_bytes),
                           {shelf.name_of(path)}});
    }
    bytes_ += text->size();
    const FileId file = sources.add(shelf.name_of(path), std::move(*text));
    places_[file] = place;
    return ids_[place] = file;
  }

  Result<FileId> add_data(Sources& sources, FileId script, std::string_view written) {
    const auto& [shelf, script_path] = places_.at(script);
    std::string relative(written);
    std::ranges::replace(relative, '\\', '/');
    const fs::path path = (script_path.parent_path() / relative).lexically_normal();
    if (relative.find('\0') != std::string::npos || !shelf->holds(path)) {
      return failure("`{}` is not inside {}", written,
                     layout.lone_script.empty() ? "the project" : "the main script's folder");
    }
    return add(sources, *shelf, path).map_error([](const Error& error) {
      return Error{fmt::format("`{}`: {}", error.location.file, error.message), {}};
    });
  }

  std::vector<std::string> list_modules() const {
    std::vector<std::string> names;
    const std::vector<fs::path> none;
    for (const fs::path& folder : layout.standard.script_folders("").value_or(none)) {
      names.push_back("std." + module_name(folder, ""));
    }
    for (const fs::path& folder : layout.own.script_folders(layout.modules_folder).value_or(none)) {
      names.push_back(module_name(folder, layout.modules_folder));
    }
    return names;
  }

  Layout layout;

 private:
  using Place = std::pair<const Shelf*, fs::path>;

  std::map<Place, FileId> ids_;
  std::map<FileId, Place> places_;
  size_t bytes_ = 0;
};

class Loader {
 public:
  explicit Loader(Layout layout)
      : files_(std::make_shared<Files>(std::move(layout))), layout_(files_->layout) {}

  Checked<Workspace> load() && {
    workspace_.core = module_called("std.core");
    if (!workspace_.core) {
      return failures(
          {"the standard library is missing; it belongs in `std`, beside the folder "
           "that holds this program, or where APSIS_STD says",
           {}});
    }
    workspace_.root = module_called(layout_.root_name);
    if (!workspace_.root) {
      errors_.push_back({fmt::format("`{}` has no scripts", layout_.root_name), {}});
    }
    for (const std::string& name : layout_.always_loaded) {
      module_called(name);
    }
    std::vector<std::vector<Use>> uses;
    for (uint32_t next = 0; next < workspace_.modules.size() && errors_.empty(); ++next) {
      uses.push_back(follow_uses({next}));
    }
    if (!errors_.empty()) {
      return tl::unexpected(std::move(errors_));
    }
    report_cycles(workspace_, uses);
    for (const auto& [name, rules] : layout_.rules) {
      apply_rules(module_called(name), rules, uses);
    }
    workspace_.list_modules = [files = files_] { return files->list_modules(); };
    workspace_.load_data = [files = files_](Sources& sources, FileId script,
                                            std::string_view path) {
      return files->add_data(sources, script, path);
    };
    return std::move(workspace_);
  }

 private:
  std::vector<fs::path> scripts_of(const std::string& name, const Shelf& shelf) {
    if (name == root_module && !layout_.lone_script.empty()) {
      return {layout_.lone_script};
    }
    std::string path = name == root_module ? "" : name;
    std::ranges::replace(path, '.', '/');
    const Result<Shelf::Listing> listing =
        shelf.list(is_standard_module(name) ? fs::path(path).lexically_relative("std")
                                            : layout_.modules_folder / path);
    if (!listing) {
      errors_.push_back(listing.error());
      return {};
    }
    return listing->scripts;
  }

  /// Loads it the first time. None if there is no such module.
  ModuleId module_called(const std::string& name) {
    const auto [known, is_new] = ids_.try_emplace(name);
    if (!is_new || !errors_.empty()) {
      return known->second;
    }
    Module module{.name = name, .is_standard = is_standard_module(name)};
    module.allows_unsafe = module.is_standard || layout_.allow_unsafe;
    const Shelf& shelf = module.is_standard ? layout_.standard : layout_.own;
    const std::vector<fs::path> scripts = scripts_of(name, shelf);
    if (scripts.empty() && name != root_module) {
      return {};
    }
    if (!layout_.lone_script.empty() && workspace_.modules.size() >= most_modules) {
      errors_.push_back({fmt::format("a program may have at most {} modules", most_modules), {}});
    }
    for (const fs::path& script : scripts) {
      if (const Result<FileId> file = files_->add(workspace_.sources, shelf, script)) {
        module.files.push_back(&workspace_.trees.emplace_back(
            parse(workspace_.sources, *file, workspace_.diagnostics)));
      } else {
        errors_.push_back(file.error());
      }
    }
    return known->second = workspace_.modules.add(std::move(module));
  }

  void follow_use(Syntax use, std::vector<Use>& uses) {
    std::string parent;
    for (const Syntax part : use[1]) {
      parent.append(parent.empty() ? "" : ".").append(part.token_text());
    }
    for (const Syntax last : use[2]) {
      if (!last.is(NodeKind::import) ||
          last.token_text().find_first_of("./") != std::string::npos) {
        continue;
      }
      const std::string_view dot = parent.empty() ? "" : ".";
      ModuleId used = module_called(fmt::format("{}{}{}", parent, dot, last.token_text()));
      if (!used && !parent.empty()) {
        used = module_called(parent);
      }
      if (used && (uses.empty() || uses.back().used != used)) {
        uses.push_back({used, use.span()});
      }
    }
  }

  std::vector<Use> follow_uses(ModuleId module) {
    std::vector<Use> uses;
    // A copy, since loading moves the modules.
    const std::vector<const Tree*> trees = workspace_.modules[module].files;
    for (const Tree* tree : trees) {
      for (const Syntax declaration : Syntax(*tree, tree->root)) {
        if (declaration.is(NodeKind::use)) {
          follow_use(declaration, uses);
        }
      }
    }
    return uses;
  }

  void apply_rules(ModuleId id, const documents::ModuleRules& rules,
                   const std::vector<std::vector<Use>>& uses) {
    Module& module = workspace_.modules[id];
    module.allows_unsafe = rules.unsafe;
    for (const std::string& name : rules.friends) {
      module.friends.push_back(ids_.at(name));
    }
    if (!rules.uses) {
      return;
    }
    const std::set<std::string_view> allowed(rules.uses->begin(), rules.uses->end());
    const Location list = rules.written.find("uses").location();
    for (const Use& use : uses[id.index]) {
      const Module& used = workspace_.modules[use.used];
      if (!used.is_standard && use.used != id && !allowed.contains(used.name)) {
        workspace_.diagnostics
            .error(use.span, "the module `{}` may not use `{}`", module.name, used.name)
            .help(fmt::format("to allow it, add \"{}\" to `uses` at {}:{}", used.name, list.file,
                              list.line));
      }
    }
  }

  std::shared_ptr<Files> files_;
  const Layout& layout_;
  Workspace workspace_;
  std::map<std::string, ModuleId> ids_;
  Errors errors_;
};

}  // namespace

fs::path standard_library_folder() {
  const std::string_view chosen = os::environment("APSIS_STD");
  return chosen.empty() ? os::program_path().parent_path().parent_path() / "std" : chosen;
}

Checked<Workspace> load_workspace(const fs::path& path, const LoadOptions& options) {
  return find_layout(path, options).and_then([](Layout&& layout) {
    return Loader(std::move(layout)).load();
  });
}

Checked<Workspace> workspace_from_text(std::string text, std::map<std::string, std::string> beside,
                                       const LoadOptions& options) {
  beside["main.aps"] = std::move(text);
  return Loader({.standard = {options.standard_library, "std"},
                 .own = Shelf(std::move(beside)),
                 .lone_script = "main.aps",
                 .allow_unsafe = options.allow_unsafe})
      .load();
}

}  // namespace apsis::lang
