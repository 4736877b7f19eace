#include "lang/project/layout.h"

#include <algorithm>
#include <cctype>

#include "documents/suggestion.h"
#include "os/files.h"
#include "os/paths.h"

namespace apsis::lang {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view project_file_name = "apsis.toml";

bool is_name(const fs::path& part) {
  const std::string& text = part.native();
  const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return std::isdigit(static_cast<unsigned char>(text[0])) == 0 &&
         std::ranges::all_of(text, is_letter);
}

Shelf shelf_at(const fs::path& folder) {
  return {folder.empty() ? "." : folder, folder};
}

Errors find_modules(Layout& layout) {
  const Result<std::vector<fs::path>> folders = layout.own.script_folders(layout.modules_folder);
  if (!folders) {
    return {folders.error()};
  }
  Errors errors;
  for (const fs::path& folder : *folders) {
    const std::string name = module_name(folder, layout.modules_folder);
    const Location place{layout.own.name_of(folder)};
    if (!std::ranges::all_of(folder, is_name)) {
      errors.push_back(
          {"a folder of scripts is a module, so its path may hold only letters, "
           "digits and `_`, and no part may start with a digit; rename it",
           place});
    } else if (name == root_module || is_standard_module(name)) {
      errors.push_back(
          {fmt::format("the module name `{}` is reserved; rename this folder", name), place});
    }
    layout.always_loaded.push_back(name);
  }
  return errors;
}

void check_names_in_rules(const Layout& layout, documents::Reader& reader) {
  std::vector<std::string_view> known(layout.always_loaded.begin(), layout.always_loaded.end());
  known.push_back(root_module);
  std::ranges::sort(known);
  const auto check = [&](std::string_view name, documents::Node place) {
    if (!std::ranges::binary_search(known, name)) {
      reader.report(place.location(), fmt::format("the project has no module `{}`{}", name,
                                                  documents::suggestion(name, known)));
    }
  };
  for (const auto& [name, rules] : layout.rules) {
    check(name, rules.written);
    for (const std::string_view key : {"uses", "friends"}) {
      const documents::Node list = rules.written.find(key);
      for (size_t index = 0; index < list.size(); ++index) {
        const std::optional<std::string_view> other = list[index].text();
        if (other && !(key == "uses" && is_standard_module(*other))) {
          check(*other, list[index]);
        }
      }
    }
  }
}

Checked<Layout> project_layout(const fs::path& file, const LoadOptions& options) {
  const Result<documents::Document> document =
      os::read_file(file, documents::most_bytes).and_then([&](const std::string& text) {
        return documents::Document::parse(text, file.string());
      });
  if (!document) {
    return failures(document.error());
  }
  if (const Result<> known = documents::check_format(document->root()); !known) {
    return failures(known.error());
  }
  if (options.allow_unsafe) {
    return failures(
        {"--allow-unsafe is for a lone script; in a project, write `unsafe = true` "
         "under `[modules.NAME]`",
         {file.string()}});
  }
  Layout layout{.standard = {options.standard_library, "std"},
                .own = shelf_at(file.parent_path()),
                .modules_folder = "src",
                .project = *document};
  if (Errors errors = find_modules(layout); !errors.empty()) {
    return tl::unexpected(std::move(errors));
  }
  documents::Reader reader;
  layout.rules = documents::read_module_rules(reader, document->root().find("modules"));
  check_names_in_rules(layout, reader);
  if (reader.error_count() > 0) {
    return tl::unexpected(reader.take_errors());
  }
  return layout;
}

}  // namespace

bool is_standard_module(std::string_view name) {
  return name == "std" || name.starts_with("std.");
}

std::string module_name(const fs::path& folder, const fs::path& top) {
  std::string name = (top.empty() ? folder : folder.lexically_relative(top)).string();
  std::ranges::replace(name, '/', '.');
  return name;
}

fs::path project_file_of(const fs::path& path) {
  if (std::error_code ignored; fs::is_directory(path, ignored)) {
    return os::find_in(path, project_file_name);
  }
  if (os::same_name(path.filename(), project_file_name)) {
    return path;
  }
  const fs::path project = os::find_above(path, project_file_name);
  const bool is_its_script =
      is_script(path) &&
      os::is_within(os::full_path(path), os::full_path(project.parent_path() / "src"));
  return is_its_script ? project : fs::path();
}

Checked<Layout> find_layout(const fs::path& path, const LoadOptions& options) {
  std::error_code ignored;
  const bool is_folder = fs::is_directory(path, ignored);
  const fs::path full = os::full_path(path);
  const fs::path folder = is_folder ? full : full.parent_path();
  const fs::path standard = os::full_path(options.standard_library);
  if (!fs::exists(path, ignored)) {
    return failures({"there is no such file or folder", {path.string()}});
  }
  if (os::is_within(full, standard) && folder != standard) {
    return Layout{.standard = shelf_at(path.is_absolute() ? standard : fs::proximate(standard)),
                  .own = Shelf(std::map<std::string, std::string>{}),
                  .root_name = "std." + module_name(folder, standard)};
  }
  if (const fs::path project = project_file_of(path); !project.empty()) {
    return project_layout(project, options);
  }
  if (is_folder || !is_script(path)) {
    return failures({is_folder
                         ? "this folder has no `apsis.toml`; name a project's folder or a script"
                         : "the name of a script ends in `.aps`",
                     {path.string()}});
  }
  return Layout{.standard = {options.standard_library, "std"},
                .own = shelf_at(path.parent_path()),
                .lone_script = path.filename(),
                .allow_unsafe = options.allow_unsafe};
}

}  // namespace apsis::lang
