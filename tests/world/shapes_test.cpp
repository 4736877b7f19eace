#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "physics/surfaces.h"
#include "world/universe.h"

namespace apsis::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string collider(std::string_view shape) {
  return fmt::format("collider.shape = {{ {} }}\n", shape);
}

std::string mesh_fields(const physics::Surface& surface) {
  std::string vertices;
  for (const Vec3& vertex : surface.vertices) {
    vertices += fmt::format("[{}, {}, {}], ", vertex.x, vertex.y, vertex.z);
  }
  return fmt::format("kind = 'mesh', vertices = [{}], triangles = {}", vertices, surface.triangles);
}

TEST_P(InEveryUniverse, CrateComesToRestInsideAMovingTurningMeshHull) {
  // Two skins, 20 cm apart, with the floor of the hold at y = 0.
  physics::Surface hull;
  hull.add_box(DVec3(3, 1.5, 6), 4, DVec3(0, 1.5, 0));
  for (physics::IndexedTriangle& triangle : hull.triangles) {
    std::swap(triangle[0], triangle[1]);
  }
  hull.add_box(DVec3(3.2, 1.7, 6.2), 1, DVec3(0, 1.5, 0));
  const DVec3 velocity(30, 4, -10);
  Trial trial = start({earth_gravity(),
                       {.id = "ship",
                        .toml = collider(mesh_fields(hull)),
                        .motion = Motion::kinematic,
                        .velocity = velocity,
                        .spin = {0, 0.4, 0}},
                       {.id = "crate",
                        .toml = box(DVec3(0.4)),
                        .position = {1, 1.5, 2},
                        .turn = {0.3, 0.2, 0.1},
                        .motion = Motion::dynamic,
                        .velocity = velocity + DVec3(6, 0, 3)}});
  trial.run(5, {}, [&] {
    const DVec3 place = trial.seen("crate", "ship").pose.position;
    ASSERT_TRUE(all(lessThan(abs(place - DVec3(0, 1.5, 0)), DVec3(2.65, 1.15, 5.65))));
  });
  const DVec3 rest = trial.seen("crate", "ship").pose.position;
  EXPECT_NEAR(rest.y, 0.4, 2e-3);
  trial.run(5);
  EXPECT_TRUE(is_near(trial.seen("crate", "ship").pose.position, rest, 5e-3));
}

TEST_P(InEveryUniverse, EachKindRestsOnAHeightField) {
  const std::string cube = mesh_fields(physics::Surface().add_box(DVec3(1)));
  const std::vector<std::pair<std::string, double>> kinds{
      {"kind = 'cylinder', radius = 0.5, half_height = 0.3", 0.3},
      {cube + ", scale = [0.5, 0.2, 0.5]", 0.2},
      {cube + ", scale = [0.5, 0.4, 0.5], decompose = {}", 0.4},
      {"kind = 'compound', scale = [2, 2, 2], parts = [{ position = [0, -0.2, 0], "
       "shape = { kind = 'box', half_extents = [0.3, 0.1, 0.3] } }]",
       0.6}};
  std::vector<Thing> things{
      earth_gravity(),
      {.id = "field",
       .toml = collider("kind = 'heightfield', scale = [10, 2, 10], "
                        "heights = [[0.5, 0.5, 0.5], [0.5, 0.5, 0.5], [0.5, 0.5, 0.5]]")}};
  for (size_t index = 0; index < kinds.size(); ++index) {
    things.push_back({.id = std::to_string(index),
                      .toml = collider(kinds[index].first),
                      .position = {2 * index, 2, 0},
                      .motion = Motion::dynamic});
  }
  Trial trial = start(things);
  trial.run(2);
  for (size_t index = 0; index < kinds.size(); ++index) {
    EXPECT_TRUE(is_near(trial.position(std::to_string(index)),
                        {2 * index, 1 + kinds[index].second, 0}, 3e-3));
  }
}

TEST_P(InEveryUniverse, ACellOfIceLetsACrateSlideOn) {
  Trial trial =
      start({earth_gravity(),
             {.id = "field",
              .toml = collider("kind = 'heightfield', scale = [20, 1, 20], "
                               "heights = [[0, 0, 0], [0, 0, 0]], cell_materials = [[1, 0]], "
                               "materials = [{ friction = 0.6 }, { friction = 0 }]")},
             {.id = "crate",
              .toml = box(DVec3(0.1)),
              .position = {-10, 0.1, 0},
              .motion = Motion::dynamic,
              .velocity = {6, 0, 0}}});
  trial.run(4);
  EXPECT_NEAR(trial.position("crate").x, 6 * 6 / (2 * 0.6 * g), 0.2);
}

TEST(Shapes, ErrorsNameTheLineAndTheCause) {
  const std::string corner = "kind = 'mesh', vertices = [[0, 0, 0], [1, 0, 0], [0, 0, 1]], ";
  const std::vector<std::pair<std::string, std::string>> cases{
      {corner + "triangles = [[0, 1, 2], [0, 1, 3]]", "triangle 1 uses vertex 3"},
      {corner + "triangles = [[0, 1, -2]]", "-2"},
      {corner + "triangles = [[0, 1, 1]]", "has an area"},
      {corner + "triangles = [[0, 1, 2]], decompose = {}", "only a closed mesh"},
      {corner + "triangles = [[0, 1, 2]], materials = [{}]", "each triangle needs"},
      {"kind = 'heightfield', heights = [[0, 0], [0]]", "row 1 of `heights`"},
      {"kind = 'heightfield', heights = [[0, 0], [0, nan]]", "finite"},
      {"kind = 'compound', parts = []", "at least one part"},
      {"kind = 'compound', scale = [1, 2, 1], parts = [{ shape = { kind = 'sphere', radius = 1 } "
       "}]",
       "part 0 of the compound: a sphere"}};
  for (const auto& [shape, cause] : cases) {
    const auto loaded =
        world::load_scene("format = 1\n[[entity]]\nid = 'a'\n" + collider(shape), "s");
    ASSERT_FALSE(loaded) << shape;
    EXPECT_THAT(to_string(loaded.error().at(0)), AllOf(StartsWith("s:4:"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace apsis::testing
