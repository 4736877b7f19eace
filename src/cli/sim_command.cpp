#include "cli/sim_command.h"

#include <memory>

#include "app/project_files.h"
#include "cli/progress.h"
#include "cli/simd_option.h"
#include "documents/suggestion.h"

namespace apsis::cli {
namespace {

struct Arguments {
  std::string path = ".";
  int64_t steps = 0;
  bool json = false;
  bool events = false;
  int64_t threads = 0;
  SimdOption simd;
  int64_t seed = 0;
  std::string frame;
};

Result<Entity> find_viewer(const world::World& world, const Arguments& arguments) {
  const Entity viewer = world.find(arguments.frame);
  if (viewer || arguments.frame.empty()) {
    return viewer;
  }
  std::vector<std::string_view> ids;
  for (const Entity entity : world.entities()) {
    ids.push_back(world.id_of(entity));
  }
  return failure(Error{fmt::format("--frame names `{}`, but no entity has that id{}",
                                   arguments.frame, documents::suggestion(arguments.frame, ids)),
                       {arguments.path}});
}

world::Report run_steps(world::World& world, const Arguments& arguments, Entity viewer) {
  world::Report report{.viewer = viewer};
  if (arguments.events) {
    report.events.emplace();
  }
  Jobs jobs(static_cast<int>(arguments.threads));
  world::StepTimer timer;
  Progress progress("Step", arguments.steps);
  for (int64_t step = 0; step < arguments.steps; ++step) {
    progress.show(step);
    timer.step(world, jobs);
    if (report.events) {
      world::log_events(world, viewer, *report.events);
    }
  }
  report.step_ms = timer.mean_milliseconds();
  return report;
}

Exit simulate(const Arguments& arguments) {
  if (const Result<> chosen = arguments.simd.apply(); !chosen) {
    return fail(chosen.error());
  }
  Checked<app::Game> game = app::open_game(arguments.path);
  if (!game) {
    return fail(game.error());
  }
  world::World& world = game->world;
  const Result<Entity> viewer = find_viewer(world, arguments);
  if (!viewer) {
    return fail(viewer.error());
  }

  world.random() = Random(static_cast<uint64_t>(arguments.seed));
  const world::Report report = run_steps(world, arguments, *viewer);
  if (arguments.json || arguments.events) {
    return print_report(world, report);
  }
  return print(fmt::format("{} steps, {:g} s, {:.3f} ms a step, hash {:016x}\n", world.steps(),
                           world.time(), report.step_ms, world.hash()));
}

std::function<Exit()> declare(Options& options) {
  const auto arguments = std::make_shared<Arguments>();
  options.text("path", arguments->path, "A project's folder or a scene");
  options.number("--steps", arguments->steps, 0, 1'000'000'000'000, "How many steps to take");
  options.require("--steps");
  options.flag("--json", arguments->json, "Print every entity's state as JSON");
  options.flag("--events", arguments->events, "Print that JSON, with every step's events in it");
  options.text("--frame", arguments->frame, "Report as seen from the entity with this id");
  options.number("--seed", arguments->seed, 0, INT64_MAX, "Starts the world's random numbers");
  options.threads(arguments->threads);
  arguments->simd.declare(options);
  return [arguments] { return simulate(*arguments); };
}

}  // namespace

Exit print_report(const world::World& world, const world::Report& report) {
  constexpr size_t batch_bytes = 65536;
  std::string batch;
  Exit exit = Exit::success;
  const auto flush = [&] {
    exit = exit == Exit::success ? print(batch) : exit;
    batch.clear();
  };
  world::write_report(world, report, [&](std::string_view text) {
    batch += text;
    if (batch.size() >= batch_bytes) {
      flush();
    }
  });
  flush();
  return exit;
}

Command sim_command() {
  return {"sim", "Step a scene with no window", declare};
}

}  // namespace apsis::cli
