#include "view/screening.h"

// The walker starts at the origin, facing -z, so the camera is towards +z.

namespace apsis::testing {
namespace {

DVec3 up_of(const Pose& pose) {
  return pose.rotation * DVec3(0, 1, 0);
}

TEST_P(InEveryUniverse, TheFigureShowsInThirdPersonAndNotInFirst) {
  Thing suited = walker();
  suited.toml += std::string("\n") + red;
  Screening screening(GetParam(), {earth_gravity(), ground(), suited});
  const RedPatch behind(screening.picture());
  EXPECT_GT(behind.pixels, 100);
  EXPECT_LT(distance(behind.middle, screening.place_of({0, 0.8, 0})), 0.1);

  screening.view.viewpoints().next();
  double longest_move = 0;
  DVec3 last = screening.camera().position;
  screening.play(2, {}, [&] {
    longest_move = std::max(longest_move, distance(last, screening.camera().position));
    last = screening.camera().position;
  });
  EXPECT_LT(longest_move, 0.5);
  EXPECT_TRUE(is_near(last, {0, 1.6, 0}, 0.1));
  EXPECT_EQ(RedPatch(screening.picture()).pixels, 0);
}

TEST_P(InEveryUniverse, TheViewTurnsGentlyWhenGravityJumps) {
  // From 3 m ahead, down is along +x, where a wall lies 1 m away.
  Screening screening(
      GetParam(),
      {earth_gravity(),
       ground(),
       {"wall", box({1, 50, 50}), {2, 0, 0}},
       {"sideways",
        uniform_gravity({g, 0, 0},
                        ", priority = 1, region = { kind = 'box', half_extents = [50, 50, 50] }"),
        {0, 0, -53}},
       walker()});
  DQuat last = screening.camera().rotation;
  DVec3 last_turn(0);
  screening.play(5, {.move = {0, 3}}, [&] {
    const DVec3 turn = turn_of(screening.camera().rotation * conjugate(last));
    EXPECT_LT(length(turn), degrees(3));
    EXPECT_LT(distance(turn, last_turn), degrees(0.25));
    last = screening.camera().rotation;
    last_turn = turn;
  });
  // It is level: its right is at right angles to the new up, and its top towards it.
  EXPECT_NEAR((last * DVec3(1, 0, 0)).x, 0, 1e-3);
  EXPECT_LT(up_of(screening.camera()).x, -0.9);
}

TEST_P(InEveryUniverse, TheViewStaysLevelRightRoundAPlanet) {
  Screening screening(GetParam(), {{"planet", ball(10) + radial_gravity(g)}, walker({0, 10, 0})});
  screening.view.viewpoints().look({.pitch = degrees(19)});
  double lowest = 0;
  screening.play(16, {.move = {0, 4}}, [&] {
    const DVec3 up = normalize(screening.trial.position("walker"));
    lowest = std::min(lowest, up.y);
    EXPECT_LT(length(turn_between(up, up_of(screening.camera()))), degrees(8));
  });
  EXPECT_LT(lowest, -0.99);
}

TEST_P(InEveryUniverse, TheCameraNeverDipsGoingUpStairs) {
  std::vector<Thing> things{earth_gravity(), ground(), walker()};
  for (int stair = 1; stair <= 30; ++stair) {
    things.push_back({fmt::format("stair {}", stair),
                      box({2, 0.1, 0.2}),
                      {0, 0.2 * stair - 0.1, -1 - 0.4 * stair}});
  }
  Screening screening(GetParam(), things);
  screening.play(1.5, {.move = {0, 4}});
  double last = screening.camera().position.y;
  screening.play(1, {.move = {0, 4}}, [&] {
    EXPECT_GT(screening.camera().position.y, last);
    last = screening.camera().position.y;
  });
}

TEST(Suspension, SinksAsACriticallyDampedSpringDoesAtAnyFrameRate) {
  for (const int rate : {8, 240}) {
    // A fall at 2 m/s stops dead, so the stretch is -2 t exp(-8 t).
    view::Suspension suspension(DVec3(0), {0, -2, 0}, 1);
    for (int frame = 1; frame <= rate; ++frame) {
      const double time = static_cast<double>(frame) / rate;
      EXPECT_NEAR(suspension.carry(DVec3(0), {0, 1, 0}, 1.0 / rate),
                  -2 * time * std::exp(-8 * time), 1e-12);
    }
  }
}

TEST_P(InEveryUniverse, TheCameraStaysInsideARoom) {
  Screening screening(GetParam(), {earth_gravity(),
                                   ground(),
                                   {"ceiling", box({3, 0.01, 3}), {0, 2.51, 0}},
                                   {"east", box({0.01, 3, 3}), {2.01, 0, 0}},
                                   {"west", box({0.01, 3, 3}), {-2.01, 0, 0}},
                                   {"south", box({3, 3, 0.01}), {0, 0, 2.01}},
                                   {"north", box({3, 3, 0.01}), {0, 0, -2.01}},
                                   walker()});
  int frame = 0;
  screening.play(10, {.move = {1, -4}, .turn = 0.04F, .jump = true}, [&] {
    screening.view.viewpoints().look({.pitch = 0.05 * sine(0.03 * ++frame)});
    const DVec3 gaps = DVec3(2, 1.25, 2) - abs(screening.camera().position - DVec3(0, 1.25, 0));
    EXPECT_GT(std::min({gaps.x, gaps.y, gaps.z}), 2 * screening.view.shot().camera.near);
  });
}

TEST_P(InEveryUniverse, TheCameraLooksPastAPostButNotAWall) {
  const auto distance_behind = [](std::vector<Thing> things) {
    things.insert(things.end(), {earth_gravity(), ground(), walker()});
    return Screening(GetParam(), things).camera().position.z;
  };
  const Thing post{"post", box({0.1, 5, 0.1}), {0, 0, 2}};
  const Thing wall{"wall", box({5, 5, 0.1}), {0, 0, 4.1}};
  EXPECT_GT(distance_behind({}), 5);
  EXPECT_EQ(distance_behind({post}), distance_behind({}));
  EXPECT_NEAR(distance_behind({wall}), 3.8, 0.1);
  EXPECT_NEAR(distance_behind({post, wall}), 3.8, 0.1);
}

TEST(Viewpoints, GoFromThirdPersonToFirstAndThroughEachCamera) {
  Screening screening(universes()[0], {earth_gravity(),
                                       ground(),
                                       walker(),
                                       {"spare", "camera.active = false", {0, 1, 20}},
                                       {"main", "camera = {}", {0, 1, 30}}});
  const auto next = [&] {
    screening.view.viewpoints().next();
    screening.play(2);
    return screening.camera().position.z;
  };
  EXPECT_EQ(screening.camera().position.z, 30);
  EXPECT_NEAR(next(), 5.5, 1);
  EXPECT_NEAR(next(), 0, 0.01);
  EXPECT_EQ(next(), 20);
  EXPECT_EQ(next(), 30);
}

}  // namespace
}  // namespace apsis::testing
