#include "cli/check_command.h"

#include <cstdio>
#include <memory>
#include <set>

#include "app/project_files.h"
#include "cli/scripts.h"
#include "lang/check/program.h"
#include "lang/project/loader.h"
#include "os/paths.h"

namespace apsis::cli {
namespace {

namespace fs = std::filesystem;

struct Arguments {
  std::string path = ".";
  bool allow_unsafe = false;
};

/// Prints what is wrong, less what is among `reported`. Gives whether nothing is.
bool check_scripts(Checked<lang::Workspace> workspace, const Errors& reported) {
  if (!workspace) {
    std::set<std::string> known;
    for (const Error& error : reported) {
      known.insert(to_string(error));
    }
    std::erase_if(workspace.error(),
                  [&](const Error& error) { return known.contains(to_string(error)); });
    fail(workspace.error());
    return false;
  }
  lang::check(*workspace);
  std::fputs(render(workspace->diagnostics, workspace->sources).c_str(), stderr);
  return workspace->diagnostics.empty();
}

bool is_sound(const fs::path& path, bool allow_unsafe) {
  if (lang::is_script(path) ||
      os::is_within(os::full_path(path), os::full_path(lang::standard_library_folder()))) {
    return check_scripts(load_scripts(path, allow_unsafe), {});
  }
  const Errors errors = app::check_game(path);
  fail(errors);
  const fs::path project = lang::project_file_of(path);
  std::error_code ignored;
  const bool has_scripts = !project.empty() && fs::exists(project.parent_path() / "src", ignored);
  return (!has_scripts ||
          check_scripts(lang::load_workspace(path, {.allow_unsafe = allow_unsafe}), errors)) &&
         errors.empty();
}

std::function<Exit()> declare(Options& options) {
  const auto arguments = std::make_shared<Arguments>();
  options.text("path", arguments->path, "A project's folder, a scene or a script");
  declare_allow_unsafe(options, arguments->allow_unsafe);
  return [arguments] {
    return is_sound(arguments->path, arguments->allow_unsafe) ? print("No errors.\n")
                                                              : Exit::failure;
  };
}

}  // namespace

Command check_command() {
  return {"check", "Report every error in a project, scene or script", declare};
}

}  // namespace apsis::cli
