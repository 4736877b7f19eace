#pragma once

#include <filesystem>

#include "world/project.h"
#include "world/scene.h"

namespace apsis::app {

/// A scene ready to play, with the project that it belongs to.
struct Game {
  /// For a scene outside any project, the defaults and the name of the file.
  world::Project project;
  world::World world;
};

/// Opens a project's first scene, given its folder or its `apsis.toml`, or else a scene file with
/// the project that encloses it.
Checked<Game> open_game(const std::filesystem::path& path);

/// Every error in what `open_game` would open and, for a project, in each scene under `scenes/`.
/// A project of scripts needs no first scene unless it names one.
Errors check_game(const std::filesystem::path& path);

/// Every error in an `apsis.toml`, short of the names of buttons, which need SDL.
Errors check_project_file(const std::filesystem::path& file);

}  // namespace apsis::app
