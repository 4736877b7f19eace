#include "app/project_files.h"

#include <set>

#include "app/bindings.h"
#include "documents/document.h"
#include "os/files.h"
#include "os/paths.h"

namespace apsis::app {
namespace {

namespace fs = std::filesystem;

constexpr const char* project_file_name = "apsis.toml";

/// The files that a path given by the user stands for. Either may be empty.
struct Files {
  fs::path project;
  fs::path scene;
};

bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

Result<Files> locate(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    if (os::find_in(path, project_file_name).empty()) {
      return failure(Error{"this folder has no `apsis.toml`; name a project's folder or a scene",
                           {path.string()}});
    }
    return Files{os::find_in(path, project_file_name), {}};
  }
  if (os::same_name(path.filename(), project_file_name)) {
    return Files{path, {}};
  }
  return Files{os::find_above(path, project_file_name), path};
}

template <typename Load>
auto load_file(const fs::path& path, const Load& load) -> decltype(load("", "")) {
  const Result<std::string> text = os::read_file(path, documents::most_bytes);
  return text ? load(*text, path.string()) : failures(text.error());
}

Checked<world::Project> open_project(const Files& files) {
  if (files.project.empty()) {
    return world::Project{.name = files.scene.stem().string()};
  }
  Checked<world::Project> project = load_file(files.project, world::load_project);
  if (project && project->name.empty()) {
    project->name = os::full_path(files.project).parent_path().filename().string();
  }
  return project.and_then([](const world::Project& loaded) {
    return Bindings::from(loaded).map([&](const Bindings& /*bindings*/) { return loaded; });
  });
}

Result<fs::path> first_scene(const Files& files, const world::Project& project) {
  if (!files.scene.empty()) {
    return files.scene;
  }
  fs::path scene = (files.project.parent_path() / project.scene).lexically_normal();
  if (!is_present(scene)) {
    return failure(
        Error{fmt::format("`scene` names `{}`, but there is no such file", project.scene),
              project.scene_location});
  }
  return scene;
}

std::set<fs::path> scenes_under(const fs::path& folder) {
  std::set<fs::path> scenes;
  std::error_code failed;
  for (fs::recursive_directory_iterator entry(folder, failed), end; !failed && entry != end;
       entry.increment(failed)) {
    const fs::path& path = entry->path();
    if (os::same_name(path.extension(), ".toml") && !path.filename().string().starts_with('.')) {
      scenes.insert(path.lexically_normal());
    }
  }
  return scenes;
}

}  // namespace

Checked<Game> open_game(const fs::path& path) {
  const Result<Files> files = locate(path);
  if (!files) {
    return failures(files.error());
  }
  return open_project(*files).and_then([&](const world::Project& project) -> Checked<Game> {
    const Result<fs::path> scene = first_scene(*files, project);
    if (!scene) {
      return failures(scene.error());
    }
    return load_file(*scene, world::load_scene).map([&](world::World&& world) {
      return Game{project, std::move(world)};
    });
  });
}

Errors check_project_file(const fs::path& file) {
  const Checked<world::Project> project = load_file(file, world::load_project);
  return project ? Errors() : project.error();
}

Errors check_game(const fs::path& path) {
  const Result<Files> files = locate(path);
  if (!files) {
    return {files.error()};
  }
  Errors errors;
  std::set<fs::path> scenes = files->scene.empty()
                                  ? scenes_under(files->project.parent_path() / "scenes")
                                  : std::set{files->scene};
  if (const Checked<world::Project> project = open_project(*files); !project) {
    errors = project.error();
  } else if (const Result<fs::path> scene = first_scene(*files, *project)) {
    scenes.insert(*scene);
  } else if (project->names_scene || !is_present(files->project.parent_path() / "src")) {
    errors.push_back(scene.error());
  }
  for (const fs::path& scene : scenes) {
    if (const Checked<world::World> world = load_file(scene, world::load_scene); !world) {
      errors.insert(errors.end(), world.error().begin(), world.error().end());
    }
  }
  return errors;
}

}  // namespace apsis::app
