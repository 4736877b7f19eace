#pragma once

#include <memory>
#include <string>

#include "base/math.h"
#include "base/result.h"
#include "platform/input.h"

struct SDL_Window;
union SDL_Event;

namespace apsis::platform {

struct WindowSettings {
  std::string title = "Apsis";

  /// In the desktop's units, which on a dense screen are several pixels each.
  glm::ivec2 size{1280, 720};

  bool fullscreen = false;
  bool vsync = true;
};

/// A resizable window whose OpenGL 4.5 core context is current on the thread that opened it.
class Window {
 public:
  static Result<std::unique_ptr<Window>> open(const WindowSettings& settings);

  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Adds to `input` what the player has done since the last call. A click captures the mouse.
  /// Losing the focus frees it and lets go of every button.
  void poll(Input& input);

  /// Whether the player has closed the window, or the process was sent SIGINT or SIGTERM.
  bool is_closing() const { return closing_; }

  glm::ivec2 size_in_pixels() const;

  /// A captured mouse is hidden, stays in the window and reports its motion.
  void capture_mouse(bool captured);
  bool has_mouse() const { return has_mouse_; }

  /// Shows what has been drawn.
  void present();

 private:
  Window() = default;

  void handle(const SDL_Event& event, Input& input);

  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  bool closing_ = false;
  bool has_mouse_ = false;
};

}  // namespace apsis::platform
