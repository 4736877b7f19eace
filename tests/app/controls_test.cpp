#include "app/controls.h"

#include <gmock/gmock.h>

#include "app/keys.h"

namespace apsis::testing {
namespace {

using app::Action;

constexpr double step = 1.0 / 60;

Checked<app::Bindings> bindings_of(std::string_view lines) {
  return world::load_project(fmt::format("format = 1\n[input]\n{}", lines), "apsis.toml")
      .and_then(app::Bindings::from);
}

TEST(Bindings, AListedActionReplacesItsDefaultsAndTakesItsButtons) {
  const auto bindings = bindings_of("forward = ['key:UP', 'key:up']\nfire = ['key:space']").value();
  EXPECT_EQ(bindings.presses(Action::forward, tapping("up")), 1);
  EXPECT_FALSE(bindings.is_held(Action::forward, holding({"w"})));
  EXPECT_FALSE(bindings.is_held(Action::look_up, holding({"up"})));
  EXPECT_FALSE(bindings.is_held(Action::jump, holding({"space"})));
  EXPECT_TRUE(bindings.is_held(Action::back, holding({"s"})));
}

TEST(Bindings, EachUnknownButtonIsReportedWhereItIsWritten) {
  const auto bindings = bindings_of("run = ['key:w', 'key:shfit']\njump = ['pad:z']");
  ASSERT_FALSE(bindings);
  ASSERT_EQ(bindings.error().size(), 2);
  EXPECT_THAT(to_string(bindings.error()[0]),
              ::testing::StartsWith("apsis.toml:3:17: error: there is no key `shfit`"));
  EXPECT_THAT(to_string(bindings.error()[1]), ::testing::StartsWith("apsis.toml:4:9: error:"));
}

class Controls : public ::testing::Test {
 protected:
  Vec2 move_for(const platform::Input& input) {
    controls.read(input, step);
    return controls.take_step(true, step).move;
  }

  app::Controls controls{default_bindings()};
};

TEST_F(Controls, WalkAtOneSpeedInAnyDirection) {
  EXPECT_EQ(move_for(holding({"w"})), Vec2(0, 4.5));
  EXPECT_EQ(move_for(holding({"a"})), Vec2(-4.5, 0));
  EXPECT_EQ(move_for(holding({"s", "left_shift"})), Vec2(0, -8));
  EXPECT_EQ(move_for(holding({"a", "d"})), Vec2(0));
  EXPECT_FLOAT_EQ(length(move_for(holding({"w", "d"}))), 4.5);
  EXPECT_EQ(move_for(tapping("d")), Vec2(4.5, 0));
  EXPECT_EQ(move_for({}), Vec2(0));
}

TEST_F(Controls, AJumpOutlastsFramesWithNoStepAndHappensOnce) {
  controls.read(tapping("space"), 0.001);
  controls.read({}, 0.001);
  EXPECT_TRUE(controls.take_step(true, step).jump);
  EXPECT_FALSE(controls.take_step(true, step).jump);
  controls.read(holding({"space"}), step);
  EXPECT_FALSE(controls.take_step(true, step).jump);
}

TEST_F(Controls, AJumpWaitsAMomentForTheGround) {
  for (const auto& [steps_in_air, jumps] : {std::pair(6, true), std::pair(12, false)}) {
    controls.read(tapping("space"), step);
    for (int index = 0; index < steps_in_air; ++index) {
      controls.take_step(false, step);
    }
    EXPECT_EQ(controls.take_step(true, step).jump, jumps);
  }
}

TEST_F(Controls, TheMouseTurnsRightAndLooksDown) {
  platform::Input input;
  input.move_mouse({100, 40});
  EXPECT_DOUBLE_EQ(controls.read(input, step).pitch, -0.1);
  controls.read(input, step);
  EXPECT_FLOAT_EQ(controls.take_step(true, step).turn, -0.5);
  EXPECT_EQ(controls.take_step(true, step).turn, 0);
}

}  // namespace
}  // namespace apsis::testing
