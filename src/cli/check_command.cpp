#include "cli/check_command.h"

#include <memory>

#include "app/project_files.h"

namespace apsis::cli {
namespace {

std::function<Exit()> declare(Options& options) {
  const auto path = std::make_shared<std::string>(".");
  options.text("path", *path, "A project's folder or a scene");
  return [path] {
    const Errors errors = app::check_game(*path);
    return errors.empty() ? print("No errors.\n") : fail(errors);
  };
}

}  // namespace

Command check_command() {
  return {"check", "Report every error in a project or scene", declare};
}

}  // namespace apsis::cli
