#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/description_builder.h"
#include "documents/errors.h"

namespace apsis::world {

enum class Aspect : uint8_t { expand, keep };

inline Type describe(Of<Aspect> /*type*/) {
  return describe_enum<Aspect>({{"expand", "The picture fills the window."},
                                {"keep", "The picture keeps the proportions of `size`."}});
}

enum class WindowMode : uint8_t { windowed, fullscreen };

inline Type describe(Of<WindowMode> /*type*/) {
  return describe_enum<WindowMode>(
      {{"windowed", "A window on the desktop."}, {"fullscreen", "The whole display."}});
}

struct Window {
  glm::ivec2 size{1280, 720};
  Aspect aspect = Aspect::expand;
  WindowMode mode = WindowMode::windowed;
  bool vsync = true;
};

inline Type describe(Of<Window> /*type*/) {
  return Record<Window>("window", "How the game is shown.")
      .field("size", &Window::size, "Width and height.",
             {.unit = "pixels", .least = 1, .most = 8192})
      .field("aspect", &Window::aspect, "What happens when the window has other proportions.")
      .field("mode", &Window::mode, "How it opens.")
      .field("vsync", &Window::vsync, "Whether frames wait for the display.");
}

/// A line of `[input]`.
struct Action {
  std::string name;

  /// Each is `key:NAME`, `mouse:NAME` or `pad:NAME`.
  std::vector<std::string> bindings;

  /// Where each binding is written.
  std::vector<Location> locations;
};

struct Project {
  std::string name;
  std::string scene = "scenes/main.toml";
  Window window;

  /// In order of name.
  std::vector<Action> input;

  /// Where `scene` is written, for errors.
  Location scene_location;
  bool names_scene = false;
};

inline Type describe(Of<Project> /*type*/) {
  return Record<Project>("project",
                         "What `apsis.toml` holds, beside `format`, `[input]` and `[modules]`.")
      .field("name", &Project::name, "The name of the game; that of its folder if omitted.")
      .field("scene", &Project::scene, "The first scene, as a path inside the project.")
      .field("window", &Project::window, "The `[window]` table.");
}

/// Reads the text of an `apsis.toml`. `file` is the name that errors give.
Checked<Project> load_project(std::string_view text, const std::string& file);

}  // namespace apsis::world
