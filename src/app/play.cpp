#include "app/play.h"

#include <chrono>
#include <thread>

#include "app/session.h"
#include "app/step_clock.h"
#include "platform/headless_context.h"
#include "platform/window.h"

namespace apsis::app {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// A world too heavy for real time slows down, rather than stepping for longer than this between
/// frames.
constexpr Seconds stepping_budget{0.1};

/// Some drivers ignore vsync, as most do for a hidden window. This keeps the loop from spinning.
constexpr Seconds shortest_synced_frame{1.0 / 500};

Result<> run_headless(Session& session, const world::Window& settings, const PlayOptions& options) {
  session.update(1, settings.size);
  for (int64_t frame = 0; frame < options.frames.value_or(1); ++frame) {
    options.on_progress(frame);
    session.read({}, session.step_seconds());
    session.step();
    session.update(1, settings.size);
  }
  return session.view().draw().map([](const render::DrawCounts& /*counts*/) {});
}

/// False when the player is done. `quit` frees the mouse first, if it is captured.
bool poll(platform::Window& window, const Bindings& bindings, platform::Input& input) {
  input.forget_events();
  window.poll(input);
  for (int press = bindings.presses(Action::quit, input); press > 0; --press) {
    if (!window.has_mouse()) {
      return false;
    }
    window.capture_mouse(false);
  }
  return !window.is_closing();
}

Result<> run_in_window(Session& session, platform::Window& window, const render::Renderer& renderer,
                       const world::Window& settings, const PlayOptions& options) {
  const auto show = [&](double fraction) {
    const glm::ivec2 pixels = window.size_in_pixels();
    session.update(fraction, picture_size(settings, pixels));
    return session.view().draw().map([&](const render::DrawCounts& /*counts*/) {
      renderer.show(pixels);
      window.present();
    });
  };
  // The driver compiles shaders as they are first used, which must not count as play.
  Result<> shown = show(1);

  platform::Input input;
  StepClock clock(session.step_seconds());
  Clock::time_point start = Clock::now();
  for (int64_t frame = 0; shown && frame != options.frames; ++frame) {
    if (settings.vsync) {
      std::this_thread::sleep_until(start + shortest_synced_frame);
    }
    if (!poll(window, session.bindings(), input)) {
      break;
    }
    const Clock::time_point last = std::exchange(start, Clock::now());
    session.read(input, clock.add_frame(Seconds(start - last).count()));
    for (bool has_time = true; has_time && clock.take_step();) {
      session.step();
      has_time = Clock::now() - start < stepping_budget;
    }
    shown = show(clock.finish_frame());
  }
  return shown;
}

/// Needs a current context, which is that of `window` if there is one.
Result<Played> play_in_context(Game& game, const Bindings& bindings, const world::Window& settings,
                               const PlayOptions& options, platform::Window* window) {
  const bool must_hurry = window != nullptr && render::Renderer::is_software();
  Result<render::Renderer> renderer =
      render::Renderer::create(must_hurry ? render::Quality::fast() : render::Quality{});
  if (!renderer) {
    return failure(renderer.error());
  }
  Jobs jobs(options.threads);
  Session session(game.world, bindings, *renderer, jobs);
  if (!options.camera.empty() &&
      !session.view().viewpoints().choose_camera(game.world.find(options.camera))) {
    return failure("no entity with a `camera` has the id `{}`", options.camera);
  }
  const Result<> ran = window != nullptr
                           ? run_in_window(session, *window, *renderer, settings, options)
                           : run_headless(session, settings, options);
  return ran.map([&] { return Played{renderer->read_image(), session.mean_step_milliseconds()}; });
}

Result<Played> open_and_play(Game& game, const Bindings& bindings, const PlayOptions& options) {
  world::Window settings = game.project.window;
  settings.size = options.size.value_or(settings.size);
  if (options.headless) {
    return platform::HeadlessContext::open().and_then([&](const auto& /*context*/) {
      return play_in_context(game, bindings, settings, options, nullptr);
    });
  }
  const auto window =
      platform::Window::open({game.project.name, settings.size,
                              settings.mode == world::WindowMode::fullscreen, settings.vsync});
  if (!window) {
    return failure("{}; `--headless --screenshot FILE.png` needs no window",
                   window.error().message);
  }
  return play_in_context(game, bindings, settings, options, window->get());
}

}  // namespace

Checked<Played> play(Game& game, const PlayOptions& options) {
  return Bindings::from(game.project).and_then([&](const Bindings& bindings) {
    return open_and_play(game, bindings, options).map_error([](const Error& error) {
      return Errors{error};
    });
  });
}

glm::ivec2 picture_size(const world::Window& settings, glm::ivec2 window) {
  const DVec2 shape(settings.aspect == world::Aspect::keep ? settings.size : window);
  const DVec2 room = DVec2(min(window, render::Renderer::largest_size)) / shape;
  return max(glm::ivec2(round(shape * std::min(room.x, room.y))), 1);
}

}  // namespace apsis::app
