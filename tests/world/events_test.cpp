#include "space/events.h"

#include <gmock/gmock.h>

#include "world/universe.h"

namespace apsis::testing {
namespace {

using ::testing::_;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::Pair;

/// Each touch as "kind a b", with the time at the end of its step.
std::vector<std::pair<std::string, double>> touches_in(Trial& trial, double seconds,
                                                       const physics::CharacterInput& input = {}) {
  std::vector<std::pair<std::string, double>> log;
  const world::World& world = trial.world;
  trial.run(seconds, input, [&] {
    for (const auto& [kind, a, b] : world.store().events<space::Touch>()) {
      const char* name = std::array{"begin", "end", "enter", "exit"}[static_cast<size_t>(kind)];
      log.emplace_back(fmt::format("{} {} {}", name, world.id_of(a), world.id_of(b)), world.time());
    }
  });
  return log;
}

auto at(const char* touch, double seconds) {
  return Pair(touch, DoubleNear(seconds, 2.0 / 60));
}

Thing moving_ball(const char* id, const DVec3& position, const DVec3& velocity,
                  std::string_view fields = "") {
  return {id, ball(0.5, fields), position, {}, Motion::dynamic, velocity};
}

TEST_P(InEveryUniverse, ASensorReportsWhatPassesThroughAndDoesNotSlowIt) {
  Trial trial = start(
      {moving_ball("ball", {-3.5, 0, 0}, {2, 0, 0}), {"gate", box(DVec3(1), ", sensor = true")}});
  EXPECT_THAT(touches_in(trial, 4),
              ElementsAre(at("enter gate ball", 1), at("exit gate ball", 2.5)));
  EXPECT_TRUE(is_near(trial.velocity("ball"), {2, 0, 0}, 1e-5));
}

TEST_P(InEveryUniverse, ASensorSeesOnlyItsLayers) {
  Trial trial = start({{"gate", box({1, 5, 1}, ", sensor = true, collides_with = ['prey']")},
                       moving_ball("stone", {-3.5, 2, 0}, {2, 0, 0}),
                       moving_ball("hare", {-3.5, 0, 0}, {2, 0, 0}, ", layer = 'prey'")});
  EXPECT_THAT(touches_in(trial, 2), ElementsAre(at("enter gate hare", 1)));
}

TEST_P(InEveryUniverse, ACharacterWalksThroughASensor) {
  Trial trial = start({earth_gravity(),
                       ground(),
                       walker(),
                       {"door", box({2, 1, 0.5}, ", sensor = true"), {0, 1, -3}}});
  trial.run(0.2);
  // It takes 1/15 s to reach its speed, and is 0.3 m in radius.
  EXPECT_THAT(touches_in(trial, 3, {.move = {0, 2}}),
              ElementsAre(at("enter door walker", 1.333), at("exit door walker", 2.133)));
}

TEST_P(InEveryUniverse, ATouchLastsThroughSleepAndEndsWhenBodiesPart) {
  Trial resting = start({earth_gravity(), ground(), moving_ball("ball", {0, 0.5 + g / 8, 0}, {})});
  EXPECT_THAT(touches_in(resting, 3), ElementsAre(at("begin ground ball", 0.5)));
  EXPECT_TRUE(resting.is_asleep("ball"));

  Trial bouncing =
      start({moving_ball("ball", {0, 2.5, 0}, {0, -2, 0}, ", restitution = 1"), ground()});
  EXPECT_THAT(touches_in(bouncing, 2),
              ElementsAre(at("begin ball ground", 1), at("end ball ground", 1.03)));
}

TEST_P(InEveryUniverse, EventsOfOneStepAreInTheOrderOfTheScene) {
  Trial trial = start({moving_ball("c", {9, 1.52, 0}, {0, -3, 0}),
                       moving_ball("a", {-9, 1.52, 0}, {0, -3, 0}), ground(),
                       moving_ball("b", {0, 1.52, 0}, {0, -3, 0})});
  EXPECT_THAT(
      touches_in(trial, 21.0 / 60),
      ElementsAre(Pair("begin c ground", _), Pair("begin a ground", _), Pair("begin ground b", _)));
  const Pose axes = trial.world.in_site(trial.world.find("universe")).pose;
  const auto impacts = trial.world.store().events<space::Impact>();
  ASSERT_EQ(impacts.size(), 3);
  for (size_t index = 0; index < impacts.size(); ++index) {
    EXPECT_NEAR(axes.to_local(impacts[index].point).x, (DVec3(9, -9, 0)[static_cast<int>(index)]),
                1e-3);
    EXPECT_TRUE(is_near(conjugate(axes.rotation) * DVec3(impacts[index].normal),
                        {0, index < 2 ? -1 : 1, 0}, 1e-4));
  }
}

TEST_P(InEveryUniverse, ARestoredSnapshotRemembersWhatIsInsideASensor) {
  Trial trial = start(
      {{"gate", box(DVec3(1), ", sensor = true")}, moving_ball("ball", {-1.5, 0, 0}, {2, 0, 0})});
  trial.run(1);
  const world::World snapshot = trial.world;
  trial.run(1);
  trial.world = snapshot;
  EXPECT_THAT(touches_in(trial, 1), ElementsAre(at("exit gate ball", 1.5)));
}

}  // namespace
}  // namespace apsis::testing
