#include <gmock/gmock.h>

#include "space/hierarchy.h"
#include "world/labels.h"
#include "world/project.h"
#include "world/universe.h"

namespace apsis::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

template <typename T>
std::vector<std::string> errors_in(const Checked<T>& loaded) {
  std::vector<std::string> lines;
  for (const Error& error : loaded ? Errors() : loaded.error()) {
    lines.push_back(to_string(error));
  }
  return lines;
}

std::vector<std::string> errors_of(std::string_view scene) {
  return errors_in(world::load_scene(scene, "s"));
}

/// Three lines, if `toml` is one.
std::string entity(std::string_view id, std::string_view toml) {
  return fmt::format("[[entity]]\nid = '{}'\n{}\n", id, toml);
}

TEST(Scene, KeepsNamesTagsAndTheOrderOfTheFile) {
  const world::World world = load(entity("z", "name = 'Zed'\ntags = ['x', 'y']") + entity("a", ""));
  EXPECT_EQ(world.id_of(world.entities()[0]), "z");
  EXPECT_EQ(world.entities()[1], world.find("a"));
  EXPECT_FALSE(world.find("Zed"));
  const auto& labels = *world.store().find<world::Labels>(world.find("z"));
  EXPECT_EQ(labels.name, "Zed");
  EXPECT_THAT(labels.tags, ElementsAre("x", "y"));
}

TEST(Scene, EverySpellingOfTheSameTomlGivesTheSameWorld) {
  const uint64_t hash = load(entity("a", ball(2))).hash();
  for (const char* scene :
       {"[[entity]]\nid = 'a'\ncollider.shape.kind = 'sphere'\ncollider.shape.radius = 2.0",
        "[[entity]]\nid = 'a'\n[settings]\n[entity.collider.shape]\nkind = 'sphere'\nradius = 2",
        "entity = [{ id = 'a', collider = { shape = { radius = 2, kind = 'sphere' } } }]"}) {
    EXPECT_EQ(load(scene).hash(), hash) << scene;
  }
}

TEST(Scene, MassComesFromTheBodyOrElseTheDensity) {
  const world::World world =
      load(entity("dense", box({1, 2, 3}, ", density = 10") + "body = {}") +
           entity("given", box({1, 2, 3}) + "body.mass = 7") + entity("bare", "body = {}"));
  const auto mass = [&](const char* id) {
    return world.physics().mass(world.body_of(world.find(id)));
  };
  EXPECT_FLOAT_EQ(mass("dense"), 480);
  EXPECT_FLOAT_EQ(mass("given"), 7);
  EXPECT_FLOAT_EQ(mass("bare"), 1);
}

TEST(Scene, ReportsEachErrorOnceAndInOrder) {
  EXPECT_THAT(errors_of(entity("a", "parent = 'c'\nposition = 1") + entity("b", "frame = 'b'") +
                        entity("c", "frame = 'd'")),
              ElementsAre(StartsWith("s:4:12: error: `position` must be an array"),
                          StartsWith("s:7:9: error: `frame` makes a cycle"),
                          StartsWith("s:10:9: error: `frame` names `d`")));
}

TEST(Scene, ReportsTheSyntaxErrorOfEachEntityAndNothingThatFollowsFromThem) {
  EXPECT_THAT(errors_of(entity("a", "name =") + entity("b", "parent = 'a'") + entity("c", "x")),
              ElementsAre(StartsWith("s:3:"), StartsWith("s:9:")));
}

TEST(Scene, RefusesWhatItCannotSimulateRightly) {
  const std::string stone = entity("stone", "body = {}");
  const std::vector<std::pair<std::string, std::string>> cases{
      {stone +
           entity(
               "fin",
               ball(1) + "parent = 'stone'\nbody = { motion = 'kinematic', velocity = [1, 0, 0] }"),
       "s:6:12: error: this collider moves against"},
      {stone + entity("pebble", "body = {}") + entity("far", "body = {}\nposition = [0, 2e9, 0]"),
       "s:9:8: error: this body is more than 1e+09 m"},
      {stone + entity("pin", "joint = { a = 'stone', b = 'stone' }"), "the same body"},
      {stone + entity("pin", "joint = { a = 'stone', b = 'pin', anchor = [1e8, 0, 0] }"),
       "`anchor` is more than"},
      {stone + entity("a", "") + entity("b", "parent = 'a'\nframe = 'stone'"), "different `frame`"},
      {entity("a", ball(1) + "character = {}"), "is its own collider"},
      {entity("a", "character = {}\nbody.mass = 5"), "may set only `velocity`"},
      {entity("a", "character = { height = 1, radius = 0.6 }"), "s:3:13: error: "},
      {entity("#1", ""), "must not be empty or start with `#`"},
      {"[[entity]]\nname = 'a'", "s:1:1: error: `entity` needs `id`"},
      {"[entity]\nid = 'a'", "a list of `[[entity]]` tables"}};
  for (const auto& [scene, error] : cases) {
    EXPECT_THAT(errors_of(scene), ElementsAre(HasSubstr(error))) << scene;
  }
}

TEST(Scene, RefusesLocksAndPushesThatItCannotHold) {
  const std::string wheel =
      entity("wheel", "body = { motion = 'kinematic', angular_velocity = [0, 0, 1] }");
  const std::string crowd = entity("a", "body = {}") + entity("b", "body = {}") +
                            entity("lift", "body = { motion = 'kinematic', velocity = [0, 0, 1] }");
  const std::vector<std::pair<std::string, std::string>> cases{
      {entity("a", "body.plane = [0, 0, 0]"), "s:3:14: error: `plane` has no length"},
      {entity("a", "body.plane = [0, 1]"), "`plane` must have 3 numbers"},
      {entity("a", "body.plane = 'XY'"), "did you mean `xy`?"},
      {entity("a", "body.plane = true"), "`plane` must be a name, or an array"},
      {entity("a", "body.plane = [1, 1, 0]\nlock.position = ['x']"), "must lie along one of"},
      {entity("a", "body = {}\nlock.position = ['w']"), "the choices are `x`, `y`, `z`"},
      {entity("a", "lock.position = ['x']"), "a `lock` needs a dynamic `body`"},
      {wheel + entity("c", "frame = 'wheel'\nbody.plane = 'xz'"), "frame turns against"},
      {crowd + entity("c", "frame = 'lift'\nbody.plane = 'xy'"), "frame moves against"},
      {entity("a", "push.force = [1, 0, 0]"), "a `push` needs a dynamic `body`"},
      {entity("a", "body = {}\npush.force = [nan, 0, 0]"), "must be a finite number"},
      {entity("a", "body = {}\npush.force = [2e9, 0, 0]"), "at most 1e+09 N"}};
  for (const auto& [scene, error] : cases) {
    EXPECT_THAT(errors_of(scene), ElementsAre(HasSubstr(error))) << scene;
  }
  EXPECT_THAT(errors_of(wheel + entity("c", "frame = 'wheel'\nbody.plane = 'xy'")), IsEmpty());
}

TEST(Scene, AnUnusedLayerIsAnErrorOnlyIfItLooksMisspelt) {
  const auto errors_for = [](std::string_view layers) {
    return errors_of(entity("net", ball(1, fmt::format(", collides_with = [{}]", layers))) +
                     entity("cod", ball(1, ", layer = 'fishes'")));
  };
  EXPECT_THAT(errors_for("'fishes', 'default', 'bullets'"), IsEmpty());
  EXPECT_THAT(errors_for("'fihses'"),
              ElementsAre("s:3:71: error: no collider is in the layer `fihses`; did you mean "
                          "`fishes`?"));
  EXPECT_THAT(errors_for("'Default'"), ElementsAre(HasSubstr("did you mean `default`?")));
}

TEST(Limits, ParentsNestToTheLimitAndNoDeeper) {
  std::string scene = entity("0", "");
  for (uint32_t depth = 1; depth <= space::most_depth; ++depth) {
    scene += entity(std::to_string(depth), fmt::format("parent = '{}'", depth - 1));
  }
  EXPECT_THAT(errors_of(scene), IsEmpty());
  EXPECT_THAT(errors_of(scene + entity("deeper", "parent = '256'")),
              ElementsAre(HasSubstr("at most 256 deep")));
}

TEST(Limits, ASceneHasThirtyTwoLayers) {
  std::string scene;
  for (int layer = 1; layer < 32; ++layer) {
    scene += entity(std::to_string(layer), ball(1, fmt::format(", layer = '{}'", layer)));
  }
  EXPECT_THAT(errors_of(scene), IsEmpty());
  EXPECT_THAT(errors_of(scene + entity("extra", ball(1, ", layer = 'extra'"))),
              ElementsAre(HasSubstr("at most 32 layers")));
}

TEST(Limits, TooManyEntitiesAreRefusedBeforeAnyIsRead) {
  std::string scene;
  for (size_t count = 0; count <= world::most_entities; ++count) {
    scene += "[[entity]]\n";
  }
  EXPECT_THAT(errors_of(scene),
              ElementsAre("s:1000001:1: error: a scene may have at most 1000000 entities"));
}

TEST(Project, ReadsItsWindowAndInput) {
  const world::Project project = world::load_project(R"(
    format = 1
    name = "lander"
    scene = 'scenes\moon.toml'
    window = { size = [640, 480], aspect = "keep" }
    input.jump = ["key:space", "pad:a"])",
                                                     "p")
                                     .value();
  EXPECT_EQ(project.name, "lander");
  EXPECT_EQ(project.scene, "scenes/moon.toml");
  EXPECT_EQ(project.window.size, glm::ivec2(640, 480));
  EXPECT_EQ(project.window.aspect, world::Aspect::keep);
  ASSERT_EQ(project.input.size(), 1);
  EXPECT_EQ(project.input[0].name, "jump");
  EXPECT_THAT(project.input[0].bindings, ElementsAre("key:space", "pad:a"));
}

TEST(Project, ReportsEveryMistake) {
  EXPECT_THAT(errors_in(world::load_project(
                  "nmae = 'a'\nscene = 'a/../../b.toml'\ninput.jump = ['space']", "p")),
              ElementsAre(HasSubstr("p:1:1: error: `project` has no field `nmae`; did you mean"),
                          HasSubstr("p:2:9: error: `scene` must be a relative path inside"),
                          HasSubstr("p:3:15: error: `space` is not a binding")));
}

}  // namespace
}  // namespace apsis::testing
