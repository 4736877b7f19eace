#include "platform/input.h"

#include <SDL.h>
#include <gmock/gmock.h>

namespace apsis::platform {
namespace {

using testing::HasSubstr;

TEST(Buttons, AreFoundByName) {
  EXPECT_EQ(button_named("key:w"), (Button{Device::key, SDL_SCANCODE_W}));
  EXPECT_EQ(button_named("Key:Left_Shift"), (Button{Device::key, SDL_SCANCODE_LSHIFT}));
  EXPECT_EQ(button_named("key:enter"), (Button{Device::key, SDL_SCANCODE_RETURN}));
  EXPECT_EQ(button_named("mouse:right"), (Button{Device::mouse, SDL_BUTTON_RIGHT}));
  EXPECT_EQ(button_named("pad:a"), (Button{Device::pad, SDL_CONTROLLER_BUTTON_A}));
  EXPECT_EQ(button_named("pad:dpad_up"), (Button{Device::pad, SDL_CONTROLLER_BUTTON_DPAD_UP}));
  EXPECT_EQ(button_named("pad:left_shoulder"),
            (Button{Device::pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER}));
}

TEST(Buttons, AnUnknownNameIsExplained) {
  for (const auto& [name, cause] :
       {std::pair("key:spcae", "no key `spcae`"), std::pair("key:", "no key ``"),
        std::pair("mouse:4", "no mouse button `4`"), std::pair("pad:z", "no pad button `z`"),
        std::pair("space", "names no device"), std::pair("", "names no device")}) {
    const Result<Button> button = button_named(name);
    ASSERT_FALSE(button) << name;
    EXPECT_THAT(button.error().message, HasSubstr(cause));
  }
}

constexpr Button space{Device::key, SDL_SCANCODE_SPACE};

TEST(Input, KeepsTapsThatEndBeforeAnyoneLooks) {
  Input input;
  for (int tap = 0; tap < 2; ++tap) {
    input.press(space);
    input.release(space);
  }
  EXPECT_FALSE(input.is_held(space));
  EXPECT_EQ(input.presses(space), 2);
  input.forget_events();
  EXPECT_EQ(input.presses(space), 0);
}

TEST(Input, AKeyThatRepeatsIsPressedOnce) {
  Input input;
  input.press(space);
  input.forget_events();
  input.press(space);
  EXPECT_TRUE(input.is_held(space));
  EXPECT_EQ(input.presses(space), 0);
}

TEST(Input, AddsUpMouseMotion) {
  Input input;
  input.move_mouse({3, -1});
  input.move_mouse({4, 5});
  EXPECT_EQ(input.mouse_motion(), DVec2(7, 4));
  input.forget_events();
  EXPECT_EQ(input.mouse_motion(), DVec2(0));
}

}  // namespace
}  // namespace apsis::platform
