#include "app/keys.h"
#include "app/play.h"
#include "app/session.h"
#include "app/step_clock.h"
#include "render/studio.h"
#include "world/universe.h"

namespace apsis::testing {
namespace {

int take_steps(app::StepClock& clock) {
  int steps = 0;
  while (clock.take_step()) {
    ++steps;
  }
  return steps;
}

TEST(StepClock, KeepsRealTimeAtAnyFrameRate) {
  Random random(7);
  app::StepClock clock(1.0 / 60);
  double seconds = 0;
  int steps = 0;
  for (int frame = 0; frame < 1000; ++frame) {
    seconds += clock.add_frame(random.between(0.0, frame % 2 == 0 ? 0.01 : 0.1));
    steps += take_steps(clock);
    EXPECT_NEAR(steps + clock.finish_frame(), seconds * 60, 1e-6);
  }
}

TEST(StepClock, ForgetsAStallAndStepsThatThereWasNoTimeFor) {
  app::StepClock clock(0.1);
  EXPECT_EQ(clock.add_frame(3600), 0.25);
  EXPECT_TRUE(clock.take_step());
  EXPECT_DOUBLE_EQ(clock.finish_frame(), 0.5);
  EXPECT_FALSE(clock.take_step());
}

TEST(PictureSize, FillsTheWindowOrKeepsItsProportions) {
  const world::Window keep{.size = {400, 200}, .aspect = world::Aspect::keep};
  EXPECT_EQ(app::picture_size({}, {333, 777}), glm::ivec2(333, 777));
  EXPECT_EQ(app::picture_size({}, {16384, 2000}), glm::ivec2(8192, 1000));
  EXPECT_EQ(app::picture_size(keep, {1000, 1000}), glm::ivec2(1000, 500));
  EXPECT_EQ(app::picture_size(keep, {1000, 100}), glm::ivec2(200, 100));
  EXPECT_EQ(app::picture_size(keep, {1, 1}), glm::ivec2(1, 1));
}

/// Plays frames of `seconds` each, and gives `check` the camera's pose after each.
void play_frames(Trial& trial, const platform::Input& input, double seconds, int frames,
                 const std::function<void(int, const Pose&)>& check) {
  const auto context = render::must(platform::HeadlessContext::open());
  auto renderer = render::must(render::Renderer::create(render::Quality::fast()));
  Jobs jobs(1);
  app::Session session(trial.world, default_bindings(), renderer, jobs);
  app::StepClock clock(session.step_seconds());
  for (int frame = 1; frame <= frames; ++frame) {
    session.read(input, clock.add_frame(seconds));
    while (clock.take_step()) {
      session.step();
    }
    session.update(clock.finish_frame(), {16, 9});
    const Pose axes = trial.world.in_site(trial.world.find("universe")).pose;
    check(frame, axes.to_local(session.view().shot().camera.pose));
  }
}

TEST_P(InEveryUniverse, TheCameraGlidesEvenlyAtAnyFrameRate) {
  for (const int rate : {23, 144}) {
    Trial trial = start({earth_gravity(), ground(), walker()});
    DVec3 last(0);
    play_frames(trial, holding({"w"}), 1.0 / rate, 2 * rate, [&](int frame, const Pose& camera) {
      if (frame > rate) {
        EXPECT_TRUE(
            is_near((camera.position - last) * static_cast<double>(rate), {0, 0, -4.5}, 0.05));
      }
      last = camera.position;
    });
  }
}

TEST_P(InEveryUniverse, TurningShowsInTheFrameThatAsksForIt) {
  for (const int rate : {23, 144}) {
    Trial trial = start({earth_gravity(), ground(), walker()});
    play_frames(trial, holding({"left"}), 1.0 / rate, rate, [&](int frame, const Pose& camera) {
      const double angle = 2.0 * frame / rate;
      EXPECT_TRUE(
          is_near(camera.rotation * DVec3(1, 0, 0), {cosine(angle), 0, -sine(angle)}, 2e-3));
    });
  }
}

}  // namespace
}  // namespace apsis::testing
