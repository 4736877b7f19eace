#include "platform/window.h"

#include <string_view>

#include "platform/sdl.h"

namespace apsis::platform {
namespace {

constexpr Uint32 subsystems = SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER;

/// With no display SDL falls back on a driver whose windows nobody can see.
bool has_display() {
  const std::string_view driver = APSIS_SDL(SDL_GetCurrentVideoDriver)();
  return driver != "offscreen" && driver != "dummy";
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const WindowSettings& settings) {
  std::unique_ptr<Window> window(new Window);
  APSIS_SDL(SDL_SetHint)(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  if (APSIS_SDL(SDL_Init)(subsystems) != 0) {
    return failure("cannot open a window: {}", APSIS_SDL(SDL_GetError)());
  }
  if (!has_display()) {
    return failure("cannot open a window: there is no display");
  }

  APSIS_SDL(SDL_GL_SetAttribute)(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
  APSIS_SDL(SDL_GL_SetAttribute)(SDL_GL_CONTEXT_MINOR_VERSION, 5);
  APSIS_SDL(SDL_GL_SetAttribute)(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  APSIS_SDL(SDL_GL_SetAttribute)(SDL_GL_RED_SIZE, 8);
  APSIS_SDL(SDL_GL_SetAttribute)(SDL_GL_GREEN_SIZE, 8);
  APSIS_SDL(SDL_GL_SetAttribute)(SDL_GL_BLUE_SIZE, 8);
  APSIS_SDL(SDL_GL_SetAttribute)(SDL_GL_DEPTH_SIZE, 0);
  Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
  if (settings.fullscreen) {
    flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
  }
  window->window_ =
      APSIS_SDL(SDL_CreateWindow)(settings.title.c_str(), SDL_WINDOWPOS_CENTERED,
                                  SDL_WINDOWPOS_CENTERED, settings.size.x, settings.size.y, flags);
  if (window->window_ == nullptr) {
    return failure("cannot open a window: {}", APSIS_SDL(SDL_GetError)());
  }
  window->context_ = APSIS_SDL(SDL_GL_CreateContext)(window->window_);
  if (window->context_ == nullptr) {
    return failure("the graphics driver does not offer OpenGL 4.5: {}", APSIS_SDL(SDL_GetError)());
  }
  APSIS_SDL(SDL_GL_SetSwapInterval)(settings.vsync ? 1 : 0);

  // Otherwise holding a key may bring up an input method's list of accents.
  APSIS_SDL(SDL_StopTextInput)();
  return window;
}

Window::~Window() {
  if (context_ != nullptr) {
    APSIS_SDL(SDL_GL_DeleteContext)(context_);
  }
  if (window_ != nullptr) {
    APSIS_SDL(SDL_DestroyWindow)(window_);
  }
  APSIS_SDL(SDL_QuitSubSystem)(subsystems);
}

void Window::poll(Input& input) {
  SDL_Event event;
  while (APSIS_SDL(SDL_PollEvent)(&event) != 0) {
    handle(event, input);
  }
}

void Window::handle(const SDL_Event& event, Input& input) {
  switch (event.type) {
    case SDL_QUIT:
      closing_ = true;
      break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        input.release_all();
        capture_mouse(false);
      }
      break;
    case SDL_KEYDOWN:
      input.press({Device::key, event.key.keysym.scancode});
      break;
    case SDL_KEYUP:
      input.release({Device::key, event.key.keysym.scancode});
      break;
    case SDL_MOUSEBUTTONDOWN:
      if (has_mouse_) {
        input.press({Device::mouse, event.button.button});
      } else {
        capture_mouse(true);
      }
      break;
    case SDL_MOUSEBUTTONUP:
      input.release({Device::mouse, event.button.button});
      break;
    case SDL_MOUSEMOTION:
      if (has_mouse_) {
        input.move_mouse(DVec2(event.motion.xrel, event.motion.yrel));
      }
      break;
    case SDL_CONTROLLERDEVICEADDED:
      APSIS_SDL(SDL_GameControllerOpen)(event.cdevice.which);
      break;
    case SDL_CONTROLLERDEVICEREMOVED:
      APSIS_SDL(SDL_GameControllerClose)(
          APSIS_SDL(SDL_GameControllerFromInstanceID)(event.cdevice.which));
      break;
    case SDL_CONTROLLERBUTTONDOWN:
      input.press({Device::pad, event.cbutton.button});
      break;
    case SDL_CONTROLLERBUTTONUP:
      input.release({Device::pad, event.cbutton.button});
      break;
    default:
      break;
  }
}

glm::ivec2 Window::size_in_pixels() const {
  glm::ivec2 size{0};
  APSIS_SDL(SDL_GL_GetDrawableSize)(window_, &size.x, &size.y);
  return max(size, 1);
}

void Window::capture_mouse(bool captured) {
  has_mouse_ =
      APSIS_SDL(SDL_SetRelativeMouseMode)(captured ? SDL_TRUE : SDL_FALSE) == 0 && captured;
}

void Window::present() {
  APSIS_SDL(SDL_GL_SwapWindow)(window_);
}

}  // namespace apsis::platform
