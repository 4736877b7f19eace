#include "view/screening.h"

namespace apsis::testing {
namespace {

/// With every kind of shape, a figure, a sun and a halo, after a second of play.
render::Image busy_picture(const Universe& universe) {
  const std::string wedge =
      "collider.shape = { kind = 'hull', points = [[0,0,0], [1,0,0], [0,1,0], [0,0,1]] }";
  Screening screening(
      universe,
      {{"planet",
        ball(20) + radial_gravity(g) +
            "halo = { radius = 20, height = 2 }\nmodel = { pattern = 'mottled' }",
        {0, -20, 0}},
       {.id = "sun", .toml = "sun = {}", .turn = {-1, 0.5, 0}},
       {"crate", box({0.5, 0.5, 0.5}) + "model.pattern = 'planks'", {-1.5, 0.4, -1}, {0, 1, 0}},
       {"wedge", wedge, {1, 0, -1}},
       {"post", "model.mesh = { kind = 'capsule', radius = 0.2, half_height = 1 }", {2, 1, -3}},
       walker()});
  screening.play(1);
  return screening.picture();
}

TEST_P(InEveryUniverse, ThePictureIsTheSame) {
  // Rounding moves an edge across the middle of a pixel now and then.
  EXPECT_LT(render::count_differences(busy_picture(GetParam()), busy_picture(universes()[0]), 12),
            Screening::side * Screening::side / 100);
}

TEST_P(InEveryUniverse, AHullIsDrawnWhereItsPointsAre) {
  // Seen along -z, its near face hides the rest: a right triangle with legs of 40 and 20 pixels.
  Screening screening(GetParam(), {square_camera(),
                                   {"hull",
                                    std::string(red) + "collider.shape = { kind = 'hull', points = "
                                                       "[[1,1,0], [5,1,0], [1,3,0], [2,2,-1]] }",
                                    {0, 0, -10}}});
  const RedPatch patch(screening.picture());
  EXPECT_NEAR(patch.pixels, 400, 20);
  EXPECT_LT(distance(patch.middle, DVec2(7, 5) / 30.0), one_pixel);
}

TEST_P(InEveryUniverse, MotionIsShownBetweenSteps) {
  // It crosses 2 m in each step, 10 m from the camera.
  Screening screening(GetParam(), {square_camera(),
                                   {"backdrop", box({50, 50, 1}), {0, 0, -20}},
                                   {.id = "shot",
                                    .toml = ball(0.5) + red,
                                    .position = {-6, 0, -10},
                                    .motion = Motion::kinematic,
                                    .velocity = {120, 0, 0}}});
  screening.step();
  screening.step();
  for (const double fraction : {0.0, 0.25, 0.5, 1.0}) {
    screening.show(fraction);
    EXPECT_NEAR(RedPatch(screening.picture()).middle.x, (-4 + 2 * fraction) / 10, one_pixel);
  }
}

TEST_P(InEveryUniverse, ABodyThatFallsAsleepBetweenFramesIsDrawnWhereItLies) {
  Screening screening(GetParam(), {earth_gravity(),
                                   ground(),
                                   square_camera({0, 0.5, 10}),
                                   {.id = "crate",
                                    .toml = box({0.5, 0.5, 0.5}) + red,
                                    .position = {0, 3, 0},
                                    .motion = Motion::dynamic}});
  for (int step = 0; step < 240; ++step) {
    screening.step();
  }
  ASSERT_TRUE(screening.trial.is_asleep("crate"));
  screening.show(0.5);
  const RedPatch patch(screening.picture());
  EXPECT_GT(patch.pixels, 80);
  EXPECT_LT(length(patch.middle), one_pixel);
}

TEST_P(InEveryUniverse, TheSunShinesAlongItsEntity) {
  const auto brightness = [](double tilt) {
    Screening screening(
        GetParam(),
        {square_camera(),
         {"wall", box({5, 5, 1}) + "model = { color = '#ffffff', roughness = 1 }", {0, 0, -5}},
         {.id = "sun",
          .toml = "sun = { color = '#ffffff', intensity = 0.6 }\n"
                  "sky = { ambient = '#000000' }",
          .turn = {0, tilt, 0}}});
    return render::to_linear(Vec3(screening.picture().at(100, 100)) / 255.0F).y;
  };
  EXPECT_NEAR(brightness(0), 0.6, 0.01);
  EXPECT_NEAR(brightness(degrees(60)), 0.3, 0.01);
  EXPECT_EQ(brightness(degrees(120)), 0);
}

TEST(Drawing, ShowsCollidersUnlessTheyAreHidden) {
  const auto count_drawn = [](const std::string& toml) {
    Screening screening(universes()[0], {square_camera(), {"thing", toml, {0, 0, -5}}});
    screening.picture();
    return screening.counts.objects;
  };
  EXPECT_EQ(count_drawn(ball(1)), 1);
  EXPECT_EQ(count_drawn(ball(1) + "model.visible = false"), 0);
  EXPECT_EQ(count_drawn("character = {}\nmodel.visible = false"), 0);
  EXPECT_EQ(count_drawn("character = {}\nmodel.mesh = { kind = 'sphere', radius = 1 }"), 1);
  EXPECT_EQ(count_drawn(""), 0);
}

TEST(Drawing, EqualHullsShareADrawCall) {
  std::vector<Thing> things{square_camera()};
  for (int index = 0; index < 20; ++index) {
    things.push_back(
        {fmt::format("rock {}", index),
         "model.mesh = { kind = 'hull', points = [[0,0,0], [1,0,0], [0,1,0], [0,0,1]] }",
         {index - 10, 0, -20}});
  }
  Screening screening(universes()[0], things);
  screening.picture();
  EXPECT_EQ(screening.counts.objects, 20);
  EXPECT_EQ(screening.counts.draw_calls, 1);
}

TEST(Drawing, AViewTakesItsObjectsWithIt) {
  Screening screening(universes()[0], {square_camera({0, 1, 5}), ground(), walker()});
  screening.picture();
  const size_t objects = screening.counts.objects;
  {
    view::View second(screening.trial.world, screening.renderer);
    second.update({}, {8, 8});
    screening.picture();
    EXPECT_EQ(screening.counts.objects, 2 * objects);
  }
  screening.picture();
  EXPECT_EQ(screening.counts.objects, objects);
}

}  // namespace
}  // namespace apsis::testing
