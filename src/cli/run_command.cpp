#include "cli/run_command.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <memory>

#include "app/play.h"
#include "cli/progress.h"
#include "cli/scripts.h"
#include "cli/sim_command.h"
#include "lang/project/loader.h"
#include "os/files.h"
#include "render/renderer.h"

namespace apsis::cli {
namespace {

struct Arguments {
  std::string path = ".";
  bool headless = false;

  /// Negative if it is not given.
  int64_t frames = -1;
  std::string screenshot;
  std::string size;
  std::string camera;
  bool json = false;
  int64_t threads = 0;

  ScriptOptions script;
  std::vector<std::string> for_script;
};

Result<glm::ivec2> parse_size(std::string_view text) {
  const auto side = [](std::string_view digits) {
    int value = 0;
    const char* end = std::to_address(digits.end());
    const bool is_whole = std::from_chars(std::to_address(digits.begin()), end, value).ptr == end;
    return is_whole ? value : 0;
  };
  const size_t by = text.find_first_of("xX");
  const glm::ivec2 size(side(text.substr(0, by)), side(text.substr(by + 1)));
  if (by == std::string_view::npos || clamp(size, 1, render::Renderer::largest_size) != size) {
    return failure("--size is `{}`; write it like 1280x720, with each side from 1 to {}", text,
                   render::Renderer::largest_size);
  }
  return size;
}

bool names_png(const std::filesystem::path& path) {
  return std::ranges::equal(path.extension().string(), std::string_view(".png"), {},
                            [](unsigned char letter) { return std::tolower(letter); });
}

Result<app::PlayOptions> options_from(const Arguments& arguments) {
  // Otherwise `--screenshot scene.toml`, with the file name forgotten, would overwrite the scene.
  if (!arguments.screenshot.empty() && !names_png(arguments.screenshot)) {
    return failure("--screenshot is `{}`; the name must end in .png", arguments.screenshot);
  }
  app::PlayOptions options{.headless = arguments.headless,
                           .camera = arguments.camera,
                           .threads = static_cast<int>(arguments.threads)};
  if (arguments.frames >= 0) {
    options.frames = arguments.frames;
  }
  if (!arguments.size.empty()) {
    const Result<glm::ivec2> size = parse_size(arguments.size);
    if (!size) {
      return failure(size.error());
    }
    options.size = *size;
  }
  return options;
}

Checked<app::Played> play_with_progress(app::Game& game, app::PlayOptions options) {
  Progress progress("Frame", options.frames.value_or(1));
  options.on_progress = [&](int64_t frames) { progress.show(frames); };
  return app::play(game, options);
}

Exit play(const Arguments& arguments) {
  const Result<app::PlayOptions> options = options_from(arguments);
  if (!options) {
    return misuse(options.error().message);
  }
  Checked<app::Game> game = app::open_game(arguments.path);
  if (!game) {
    return fail(game.error());
  }
  const Checked<app::Played> played = play_with_progress(*game, *options);
  if (!played) {
    return fail(played.error());
  }
  const Exit reported =
      arguments.json ? print_report(game->world, {played->step_milliseconds}) : Exit::success;
  if (arguments.screenshot.empty()) {
    return reported;
  }
  const Result<> saved =
      os::write_file(arguments.screenshot, render::encode_png(played->last_frame));
  return saved ? reported : fail(saved.error());
}

Exit run(const Arguments& arguments) {
  if (!lang::is_script(arguments.path)) {
    const bool has_script_options = arguments.script.unoptimised || arguments.script.allow_unsafe ||
                                    !arguments.for_script.empty();
    return has_script_options
               ? misuse("--unoptimised, --allow-unsafe and `--` are for a script; name a FILE.aps")
               : play(arguments);
  }
  if (arguments.headless || arguments.frames >= 0 || arguments.json ||
      !(arguments.screenshot + arguments.size + arguments.camera).empty()) {
    return misuse(
        "a script takes only --unoptimised, --allow-unsafe and --threads; put its own "
        "arguments after `--`");
  }
  return run_script(arguments.path, arguments.script, arguments.threads, arguments.for_script);
}

std::function<Exit()> declare(Options& options) {
  const auto arguments = std::make_shared<Arguments>();
  options.text("path", arguments->path, "A project's folder, a scene or a script");
  options.flag("--headless", arguments->headless, "Use no display, and take one step a frame");
  options.number("--frames", arguments->frames, 0, 1'000'000'000'000,
                 "Stop after this many frames; with --headless, 1 by default");
  options.text("--screenshot", arguments->screenshot, "Save the last frame as this PNG file");
  options.text("--size", arguments->size, "WIDTHxHEIGHT in pixels; by default, the project's");
  options.text("--camera", arguments->camera, "Open on the camera with this id");
  options.flag("--json", arguments->json, "At the end, print every entity's state as JSON");
  options.threads(arguments->threads);
  arguments->script.declare(options);
  options.rest(arguments->for_script, "Whatever follows -- is passed to the script.");
  return [arguments] { return run(*arguments); };
}

}  // namespace

Command run_command() {
  return {"run", "Play a project or scene, or run a script", declare};
}

}  // namespace apsis::cli
