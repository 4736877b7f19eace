#include <gmock/gmock.h>

#include "space/joints/joint.h"
#include "world/report.h"
#include "world/universe.h"

namespace apsis::testing {
namespace {

using ::testing::HasSubstr;

Thing block(const std::string& id, const DVec3& position, double mass,
            const std::string& more = "") {
  return {.id = id,
          .toml = box(DVec3(0.5)) + more,
          .position = position,
          .motion = Motion::dynamic,
          .body = fmt::format("mass = {}", mass)};
}

std::string joint(std::string_view a, std::string_view b, std::string_view constraint,
                  std::string_view fields = "") {
  return fmt::format("joint = {{ a = '{}', b = '{}', constraint = {}{} }}\n", a, b, constraint,
                     fields);
}

space::JointState state_of(const Trial& trial, std::string_view id) {
  const world::World& world = trial.world;
  return space::joint_state(world.store(), world.find(id),
                            conjugate(world.in_site(world.find("universe")).pose.rotation));
}

TEST_P(InEveryUniverse, AWeldedColumnCarriesTenTonnes) {
  std::vector<Thing> things{earth_gravity(), ground(), block("load", {0, 10.5, 0}, 10'000)};
  std::string below = "ground";
  for (int level = 0; level < 10; ++level) {
    const std::string id = std::to_string(level);
    things.push_back(block(id, {0, level + 0.5, 0}, 100,
                           joint(below, id, "'fixed'", ", anchor = [0, -0.5, 0]")));
    below = id;
  }
  Trial trial = start(things);
  double farthest = 0;
  trial.run(3, {}, [&] {
    farthest = std::max(farthest, distance(trial.position("9"), DVec3(0, 9.5, 0)));
  });
  EXPECT_LT(farthest, 1e-3);
  EXPECT_TRUE(is_near(state_of(trial, "0").force, {0, 11'000 * g, 0}, 110 * g));
}

TEST_P(InEveryUniverse, AttachingAMassMovesTheCentreOfMassButNotTheHinge) {
  Trial trial = start({{.id = "post"},
                       block("arm", DVec3(0), 1000, joint("post", "arm", "'hinge'")),
                       block("tank", {3, 0, 0}, 500, joint("arm", "tank", "'fixed'"))});
  const DVec3 hinge = trial.position("arm");
  trial.run(2, {}, [&] { ASSERT_TRUE(is_near(trial.position("arm"), hinge, 1e-6)); });
  const DVec3 center = (1000.0 * trial.position("arm") + 500.0 * trial.position("tank")) / 1500.0;
  EXPECT_TRUE(is_near(center - hinge, {1, 0, 0}, 1e-4));
}

TEST_P(InEveryUniverse, AMotorTurnsAHingeAboutTheAxisOfItsEntity) {
  Trial trial = start({{.id = "pin",
                        .toml = joint("pin", "wheel",
                                      "{ kind = 'hinge', axis = [2, 0, 0], limits = [0, 9], motor "
                                      "= { speed = 4, strength = 1e4 } }"),
                        .turn = {0, 0, pi / 2}},
                       block("wheel", DVec3(0), 10)});
  trial.run(2);
  EXPECT_TRUE(is_near(trial.seen("wheel").angular_velocity, {0, 4, 0}, 1e-3));
  EXPECT_NEAR(state_of(trial, "pin").angle.value_or(0), 8, 1e-3);
  trial.run(1);
  EXPECT_NEAR(state_of(trial, "pin").angle.value_or(0), 9, 1e-3);
}

TEST_P(InEveryUniverse, EachConstraintLetsAWeightDownAsFarAsItSays) {
  const std::vector<std::pair<std::string, double>> drops{
      {"'distance'", 0},
      {"'rope'", 0},
      {"{ kind = 'rope', length = 3.5 }", 1.5},
      {"{ kind = 'rope', length = 3, anchor_b = [0, -1.5, 0] }", 1.5},
      {"{ kind = 'distance', limits = [1, 2.5] }", 0.5},
      {"{ kind = 'spring', stiffness = 200, damping = 100 }", 10 * g / 200},
      {"{ kind = 'slider', limits = [-1, 0] }", 1},
      {"{ kind = 'slider', friction = 100 }", 0},
      {"{ kind = 'slider', motor = { speed = 1, strength = 200, target = 0.5 } }", -0.5},
      {"{ kind = 'cone_twist', swing = 0.5, twist = [-1, 1] }", 0},
      {"{ kind = 'six_axis', x = {} }", 0},
      {"{ kind = 'six_axis', y.spring = { stiffness = 400, damping = 130 } }", 10 * g / 400}};
  for (const auto& [constraint, drop] : drops) {
    Trial trial = start({earth_gravity(),
                         {"hook", joint("hook", "weight", constraint)},
                         block("weight", {0, -2, 0}, 10)});
    trial.run(3);
    EXPECT_TRUE(is_near(trial.position("weight"), {0, -2 - drop, 0}, 3e-3)) << constraint;
    EXPECT_TRUE(is_near(state_of(trial, "hook").force, {0, 10 * g, 0}, 0.5)) << constraint;
  }
}

TEST_P(InEveryUniverse, AJointThatIsTooWeakBreaksOnce) {
  Trial trial =
      start({earth_gravity(),
             {"weak", joint("weak", "left", "'ball'", ", break_force = 90")},
             {"strong", joint("strong", "right", "'ball'", ", break_force = 110"), {3, 0, 0}},
             block("left", {0, -1, 0}, 10),
             block("right", {3, -1, 0}, 10)});
  std::vector<Entity> broken;
  trial.run(1, {}, [&] {
    for (const auto [entity] : trial.world.store().events<space::JointBroke>()) {
      broken.push_back(entity);
    }
  });
  EXPECT_EQ(broken, std::vector{trial.world.find("weak")});
  EXPECT_TRUE(state_of(trial, "weak").broken);
  EXPECT_FALSE(state_of(trial, "strong").broken);
  EXPECT_LT(trial.position("left").y, -5);
}

std::string car(std::string_view fields) {
  std::string text = box({0.8, 0.2, 2}) + "vehicle.wheels = [";
  for (const double x : {-0.9, 0.9}) {
    for (const double z : {-1.3, 1.3}) {
      text += fmt::format("{{ position = [{}, -0.25, {}], drive_torque = 210 }},", x, z);
    }
  }
  return fmt::format("{}]\n{}\n", text, fields);
}

TEST_P(InEveryUniverse, AVehicleDrivesByItsControls) {
  Trial trial = start({earth_gravity(),
                       ground(),
                       {.id = "car",
                        .toml = car("vehicle.controls.throttle = 1"),
                        .position = {0, 0.5, 0},
                        .motion = Motion::dynamic,
                        .body = "mass = 1200"}});
  trial.run(3);
  const double force = 4 * 210 / 0.35 - 0.012 * 1200 * g;
  EXPECT_TRUE(
      is_near(trial.velocity("car"), {0, 0, -3 * force / (1200 + 4 * 1.5 / (0.35 * 0.35))}, 0.05));
}

TEST(Joints, TheReportHasTheirStateAndThatOfWheels) {
  Trial trial(universes().front(),
              {{"pin", joint("pin", "door", "'hinge'")},
               block("door", DVec3(0), 1),
               {.id = "car", .toml = car(""), .position = {9, 0, 0}, .motion = Motion::dynamic}});
  std::string report;
  world::write_report(trial.world, {}, [&](std::string_view text) { report += text; });
  EXPECT_THAT(
      report,
      HasSubstr(
          R"("joint_state": {"broken": false, "force": [0, 0, 0], "torque": [0, 0, 0], "angle": 0})"));
  EXPECT_THAT(report, HasSubstr(R"("wheels": [{"grounded": false, "compression": 0,)"));
}

TEST(Joints, BadSettingsAreErrorsThatNameTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {joint("a", "b", "{ kind = 'hinge', axis = [0, 0, 0] }"), "axis must be finite and not zero"},
      {joint("a", "b", "{ kind = 'slider', limits = [2, 1] }"), "limits are crossed"},
      {joint("a", "b", "{ kind = 'hinge', motor = { speed = 1 } }"), "needs `strength`"},
      {joint("a", "b", "'spring'"), "`stiffness`"},
      {car(""), "needs a dynamic `body`"},
      {"body = {}\nvehicle.wheels = []", "from 1 to 64 wheels"}};
  for (const auto& [toml, message] : cases) {
    const auto loaded =
        world::load_scene("[[entity]]\nid = 'a'\nbody = {}\n[[entity]]\nid = 'b'\n" + toml, "s");
    ASSERT_FALSE(loaded) << toml;
    EXPECT_THAT(loaded.error().front().message, HasSubstr(message));
    EXPECT_GE(loaded.error().front().location.line, 6);
  }
}

}  // namespace
}  // namespace apsis::testing
