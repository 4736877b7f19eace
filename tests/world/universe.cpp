#include "world/universe.h"

#include <stdexcept>

namespace apsis::testing {
namespace {

std::string entity_text(const Thing& thing, const Pose& axes, std::string_view frame_line) {
  const Pose pose = axes.to_outer(Pose{thing.position, rotation_by(thing.turn)});
  std::string text =
      fmt::format("[[entity]]\nid = '{}'\nposition = {}\nrotation = {}\n{}\n{}\n", thing.id,
                  to_text(pose.position), to_text(pose.rotation), frame_line, thing.toml);
  if (thing.motion != Motion::fixed) {
    text += fmt::format("[entity.body]\nmotion = '{}'\nvelocity = {}\nangular_velocity = {}\n{}\n",
                        thing.motion == Motion::dynamic ? "dynamic" : "kinematic",
                        to_text(axes.rotation * thing.velocity),
                        to_text(axes.rotation * thing.spin), thing.body);
  }
  return text;
}

std::string scene_text(const Universe& universe, const std::vector<Thing>& things,
                       std::string_view settings) {
  const Thing origin{.id = "universe",
                     .position = universe.position,
                     .turn = universe.turn,
                     .motion = Motion::kinematic,
                     .velocity = universe.velocity};
  std::string text = fmt::format("[settings]\n{}\n{}", settings, entity_text(origin, {}, ""));
  for (const Thing& thing : things) {
    text += universe.uses_frame
                ? entity_text(thing, {}, "frame = 'universe'")
                : entity_text(thing, {universe.position, rotation_by(universe.turn)}, "");
  }
  return text;
}

}  // namespace

std::string box(const DVec3& half_extents, std::string_view fields) {
  return fmt::format("collider = {{ shape = {{ kind = 'box', half_extents = {} }}{} }}\n",
                     to_text(half_extents), fields);
}

std::string ball(double radius, std::string_view fields) {
  return fmt::format("collider = {{ shape = {{ kind = 'sphere', radius = {} }}{} }}\n", radius,
                     fields);
}

std::string uniform_gravity(const DVec3& acceleration, std::string_view fields) {
  return fmt::format("gravity = {{ field = {{ kind = 'uniform', acceleration = {} }}{} }}\n",
                     to_text(acceleration), fields);
}

std::string radial_gravity(double strength, std::string_view fields) {
  return fmt::format("gravity = {{ field = {{ kind = 'radial', strength = {} }}{} }}\n", strength,
                     fields);
}

Thing earth_gravity() {
  return {"gravity", uniform_gravity({0, -g, 0})};
}

Thing ground() {
  return {"ground", box({200, 1, 200}), {0, -1, 0}};
}

Thing walker(const DVec3& position) {
  return {
      .id = "walker", .toml = "character = {}", .position = position, .motion = Motion::dynamic};
}

const std::vector<Universe>& universes() {
  constexpr DVec3 turn{0.7, -1.9, 1.2};
  constexpr DVec3 far{1e11, -5e10, 1e11};
  constexpr DVec3 fast{1200, 0, -1600};
  static const std::vector<Universe> all{
      {.name = "plain", .uses_frame = false},
      {.name = "rotated", .turn = turn},
      {.name = "far", .position = far},
      {.name = "moving", .velocity = fast},
      {.name = "askew", .position = {3000, -4000, 5000}, .turn = turn, .uses_frame = false},
      {.name = "all_at_once", .position = far, .turn = turn, .velocity = fast}};
  return all;
}

world::World load(std::string_view scene) {
  Checked<world::World> world = world::load_scene(scene, "scene");
  if (!world) {
    throw std::invalid_argument(to_string(world.error().front()));
  }
  return std::move(*world);
}

Trial::Trial(const Universe& universe, const std::vector<Thing>& things, std::string_view settings,
             int threads)
    : world(load(scene_text(universe, things, settings))), jobs_(threads) {}

void Trial::step(const physics::CharacterInput& input) {
  const space::CharacterCommand command{world.find("walker"), input};
  world.step(jobs_, {std::span(&command, command.character ? 1 : 0)});
}

void Trial::run(double seconds, const physics::CharacterInput& input,
                const std::function<void()>& after_step) {
  for (auto steps = std::lround(seconds / world.step_seconds()); steps > 0; --steps) {
    step(input);
    if (after_step) {
      after_step();
    }
  }
}

space::Kinematics Trial::seen(std::string_view id, std::string_view viewer) const {
  return world.kinematics(world.find(id), world.find(viewer));
}

DVec3 Trial::gravity_at(const DVec3& point) const {
  const Pose axes = world.in_site(world.find("universe")).pose;
  return conjugate(axes.rotation) * world.gravity_at(axes.to_outer(point));
}

INSTANTIATE_TEST_SUITE_P(, InEveryUniverse, ::testing::ValuesIn(universes()),
                         [](const auto& instance) { return instance.param.name; });

}  // namespace apsis::testing
