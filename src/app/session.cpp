#include "app/session.h"

namespace apsis::app {

Session::Session(world::World& world, Bindings bindings, render::Renderer& renderer, Jobs& jobs)
    : world_(world), jobs_(jobs), controls_(std::move(bindings)), view_(world, renderer) {}

void Session::read(const platform::Input& input, double seconds) {
  frame_seconds_ = seconds;
  for (int press = bindings().presses(Action::view, input); press > 0; --press) {
    view_.viewpoints().next();
  }
  driving_.read(bindings(), input);
  view_.viewpoints().look(controls_.read(input, seconds));
}

void Session::step() {
  const Entity vehicle = view_.viewpoints().vehicle();
  if (const Entity player = view_.viewpoints().player()) {
    const space::CharacterCommand command{
        player, controls_.take_step(world_.is_grounded(player), world_.step_seconds())};
    timer_.step(world_, jobs_, {.characters = {&command, 1}});
  } else if (const auto input = vehicle ? driving_.take_step(world_, vehicle) : std::nullopt) {
    const space::VehicleCommand command{vehicle, *input};
    timer_.step(world_, jobs_, {.vehicles = {&command, 1}});
  } else {
    timer_.step(world_, jobs_);
  }
  view_.record_step();
}

void Session::update(double fraction, glm::ivec2 size) {
  view_.update({fraction, frame_seconds_, controls_.turn_ahead(fraction)}, size);
}

}  // namespace apsis::app
