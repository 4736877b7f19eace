#include "world/mixed_scene.h"

namespace apsis::testing {
namespace {

/// One of each kind, about a metre across.
std::vector<std::string> small_colliders() {
  return {
      box({0.4, 0.3, 0.5}),
      ball(0.4, ", restitution = 0.4, rolling_resistance = 0.05"),
      "collider.shape = { kind = 'capsule', radius = 0.25, half_height = 0.3 }",
      R"(collider.shape = { kind = 'hull', points = [[0.5, 0, 0], [-0.3, 0.4, 0.1], [0, -0.4, 0.3],
           [-0.2, -0.1, -0.5], [0.1, 0.2, 0.5], [0.2, 0.4, -0.3]] })",
      "collider.shape = { kind = 'cylinder', radius = 0.35, half_height = 0.3 }",
      R"(collider.shape = { kind = 'compound', parts = [
           { shape = { kind = 'cylinder', radius = 0.1, half_height = 0.4 } },
           { shape = { kind = 'box', half_extents = [0.4, 0.1, 0.15] }, position = [0, 0.4, 0] },
           { shape = { kind = 'sphere', radius = 0.2 }, material.friction = 0.1 }] })",
      R"([entity.collider.shape]
         kind = 'mesh'
         scale = [0.8, 0.6, 0.7]
         vertices = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]
         triangles = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])"};
}

Thing loose(std::string id, std::string toml, const DVec3& position, Random& random) {
  return {std::move(id),   std::move(toml),   position,         random.in_cube(2),
          Motion::dynamic, random.in_cube(1), random.in_cube(2)};
}

/// Enough bodies to fill several blocks on several threads.
void add_heap(std::vector<Thing>& things, Random& random) {
  const std::vector<std::string> colliders = small_colliders();
  for (int index = 0; index < 400; ++index) {
    const glm::ivec3 cell(index % 10 - 5, index / 100 + 1, index / 10 % 10 - 5);
    // The later kinds are slower, so they are rarer.
    const size_t kind = random.bits() % (index % 4 == 0 ? colliders.size() : 4);
    things.push_back(
        loose(fmt::format("heap{}", index), colliders[kind], DVec3(cell) * 1.5, random));
  }
}

/// Every kind falls on a height field and into a turning mesh.
void add_surfaces(std::vector<Thing>& things, Random& random) {
  const DVec3 hills(-30, 1, 0);
  const DVec3 bowl(-30, 1, 20);
  things.push_back({"hills", R"([entity.collider.shape]
                      kind = 'heightfield'
                      scale = [3, 0.5, 3]
                      heights = [[2, 2, 1, 2], [1, 0, 0.5, 2], [2, 0.3, 0, 1], [2, 1, 2, 2]])",
                    hills});
  things.push_back({.id = "bowl",
                    .toml = R"([entity.collider.shape]
                      kind = 'mesh'
                      vertices = [[0, 0, 0], [5, 2, 0], [0, 2, 5], [-5, 2, 0], [0, 2, -5]]
                      triangles = [[0, 2, 1], [0, 3, 2], [0, 4, 3], [0, 1, 4]]
                      materials = [{ friction = 0.8 }, { friction = 0.05 }]
                      triangle_materials = [0, 1, 0, 1])",
                    .position = bowl,
                    .motion = Motion::kinematic,
                    .spin = {0, 0.5, 0}});
  std::vector<std::string> colliders = small_colliders();
  colliders.emplace_back(R"([entity.collider.shape]
    kind = 'mesh'
    decompose = { most_hulls = 4 }
    vertices = [[0, 0.5, 0], [0.6, -0.5, 0], [-0.3, -0.5, 0.5], [-0.3, -0.5, -0.5], [0, 0.1, 0]]
    triangles = [[0, 2, 1], [0, 3, 2], [0, 1, 3], [4, 1, 2], [4, 2, 3], [4, 3, 1]])");
  for (const DVec3& place : {hills, bowl}) {
    double height = 2;
    for (const std::string& collider : colliders) {
      height += 1.5;
      things.push_back(loose(fmt::format("drop{}", things.size()), collider,
                             place + DVec3(0, height, 0) + random.in_cube(0.2), random));
    }
  }
}

/// It swings into the heap, and its last joint breaks.
void add_chain(std::vector<Thing>& things) {
  const std::array constraints{
      "'ball'",
      "{ kind = 'hinge', axis = [0, 0, 1], limits = [-0.5, 0.5], friction = 20 }",
      "{ kind = 'slider', axis = [1, 0, 0], limits = [0, 0.3], spring.stiffness = 5000 }",
      "{ kind = 'cone_twist', axis = [1, 0, 0], swing = 0.4, twist = [-0.2, 0.2] }",
      "'fixed'",
      "{ kind = 'distance', anchor_b = [0, 0, 0] }",
      "{ kind = 'hinge', axis = [1, 0, 0], motor = { speed = 3, strength = 200 } }",
      "{ kind = 'rope', anchor_b = [0, 0, 0], length = 0.5 }",
      "{ kind = 'six_axis', y.limits = [0, 1], turn_z.motor = { speed = 1, strength = 90, target = "
      "0.3 } }",
      "{ kind = 'spring', anchor_b = [0, 0, 0], stiffness = 20000, damping = 100 }"};
  constexpr size_t links = 21;
  things.push_back({.id = "link0", .position = {0, 14, 0}});
  for (size_t link = 1; link <= links; ++link) {
    const std::string joint = fmt::format(
        "joint = {{ a = 'link{}', b = 'link{}', anchor = [-0.3, 0, 0], constraint = {}{} }}",
        link - 1, link, constraints[(link - 1) % constraints.size()],
        link == links ? ", break_force = 500" : "");
    things.push_back({.id = fmt::format("link{}", link),
                      .toml = ball(0.25) + joint,
                      .position = {0.6 * static_cast<double>(link), 14, 0},
                      .motion = Motion::dynamic});
  }
}

Thing car() {
  return {.id = "car",
          .toml = box({0.8, 0.2, 2}) + R"(
            vehicle.controls = { throttle = 0.8, steering = 0.3 }
            vehicle.wheels = [{ position = [-0.9, -0.25, -1.3], steering = 1 },
                              { position = [0.9, -0.25, -1.3], steering = 1 },
                              { position = [-0.9, -0.25, 1.3], drive_torque = 600 },
                              { position = [0.9, -0.25, 1.3], drive_torque = 600 }])",
          .position = {0, 1, -30},
          .motion = Motion::dynamic,
          .body = "mass = 1200"};
}

/// Bodies that are held or driven in other ways.
void add_oddities(std::vector<Thing>& things, Random& random) {
  things.push_back(loose("disc", box(DVec3(0.4)), {1, 9, 1}, random));
  things.back().body = "plane = [1, 0, 2]";
  things.push_back(loose("piston",
                         box(DVec3(0.4)) + "lock = { position = ['x', 'z'], rotation = ['x'] }",
                         {-2, 9, 2}, random));
  things.push_back(loose(
      "rocket", ball(0.3) + "push = { force = [900, 0, 0], point = [0, 0.01, 0], axes = 'own' }",
      {3, 9, -3}, random));
  things.back().body =
      "[[entity]]\nid = 'fin'\nparent = 'rocket'\nposition = [0.5, 0, 0]\n" + box({0.3, 0.05, 0.3});
  things.push_back({"bullet", ball(0.02), {-60, 1, 0.3}, {}, Motion::dynamic, {300, 0, 0}});
}

}  // namespace

std::vector<Thing> mixed_scene() {
  std::vector<Thing> things{
      earth_gravity(),
      ground(),
      walker({0, 0, 10}),
      car(),
      {"well", radial_gravity(3, ", blend = 'add', region = { kind = 'sphere', radius = 7 }")},
      {"gate", box({3, 0.5, 3}, ", sensor = true"), {0, 3, 0}},
      {.id = "paddle", .toml = box({4, 0.5, 0.2}), .motion = Motion::kinematic, .spin = {0, 1, 0}},
      {"sleeper", box(DVec3(0.5)), {40, 0.5, 0}, {}, Motion::dynamic}};
  Random random(7);
  add_heap(things, random);
  add_surfaces(things, random);
  add_chain(things);
  add_oddities(things, random);
  return things;
}

}  // namespace apsis::testing
