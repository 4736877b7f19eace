#pragma once

#include <functional>
#include <optional>
#include <string>

#include "app/project_files.h"
#include "render/image.h"

namespace apsis::app {

struct PlayOptions {
  /// With no window or input. Each frame is one step, and only the last is drawn.
  bool headless = false;

  /// If omitted, a window stays until it is closed and a headless run has one frame.
  std::optional<int64_t> frames;

  /// Overrides the project's `window.size`.
  std::optional<glm::ivec2> size;

  /// The id of the `camera` to open on, unless it is empty.
  std::string camera;

  /// 0 for one for each core.
  int threads = 0;

  /// Told how many frames of a headless run are done.
  std::function<void(int64_t)> on_progress = [](int64_t /*frames*/) {};
};

struct Played {
  render::Image last_frame;

  /// The mean wall time of a step, leaving out the first.
  double step_milliseconds = 0;
};

/// Runs the frame loop, leaving the game's world as it ends.
Checked<Played> play(Game& game, const PlayOptions& options);

/// The size of the picture in a window of `window` pixels.
glm::ivec2 picture_size(const world::Window& settings, glm::ivec2 window);

}  // namespace apsis::app
