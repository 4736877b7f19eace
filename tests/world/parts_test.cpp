#include "space/events.h"
#include "world/universe.h"

namespace apsis::testing {
namespace {

/// Another entity, to follow the TOML of a thing.
std::string part(std::string_view id, std::string_view parent, const DVec3& position,
                 std::string_view toml) {
  return fmt::format("[[entity]]\nid = '{}'\nparent = '{}'\nposition = {}\n{}\n", id, parent,
                     to_text(position), toml);
}

TEST_P(InEveryUniverse, ATableStandsOnItsPartsAndSleeps) {
  Thing table{"table", box({1, 0.05, 1}), {0, 1, 0}, {}, Motion::dynamic};
  for (const DVec2 corner : {DVec2(1, 1), DVec2(1, -1), DVec2(-1, 1), DVec2(-1, -1)}) {
    table.body += part(fmt::format("leg {} {}", corner.x, corner.y), "table",
                       {0.9 * corner.x, -0.5, 0.9 * corner.y}, box({0.05, 0.5, 0.05}));
  }
  Trial trial = start({earth_gravity(), ground(), table});
  trial.run(2);
  EXPECT_TRUE(is_near(trial.position("table"), {0, 1, 0}, 0.01));
  EXPECT_TRUE(trial.is_asleep("table"));
}

TEST_P(InEveryUniverse, ABodysMassIsSharedAmongItsPartsByDensity) {
  // The ends have 10 kg and 30 kg, so the centre of mass is at x = 1 and the inertia about it is
  // 10 * 3² + 30 * 1² + 0.4 * 40 * 0.5² = 124 kg m².
  Thing bar{"bar", "push = { torque = [0, 0, 124], axes = 'own' }", {}, {}, Motion::dynamic};
  bar.body = "mass = 40\n" + part("light", "bar", {-2, 0, 0}, ball(0.5)) +
             part("heavy", "bar", {2, 0, 0}, ball(0.5, ", density = 3000")) +
             part("aura", "bar", {9, 0, 0}, ball(5, ", sensor = true"));
  Trial trial = start({bar});
  trial.run(1);
  const space::Kinematics seen = trial.seen("bar");
  EXPECT_TRUE(is_near(seen.angular_velocity, {0, 0, 1}, 1e-3));
  EXPECT_TRUE(is_near(seen.pose.to_outer(DVec3(1, 0, 0)), {1, 0, 0}, 1e-3));
}

TEST_P(InEveryUniverse, VelocityAndForceBelongToTheCentreOfMassOfTheWhole) {
  Thing hammer{"hammer", ball(0.5), {}, {}, Motion::dynamic, {1, 0, 0}, {0, 0, 2}};
  hammer.toml += "push = { force = [0, 0, 2000], axes = 'own' }";
  hammer.body = "mass = 1000\n" + part("head", "hammer", {4, 0, 0}, ball(0.5, ", density = 3000"));
  Trial trial = start({earth_gravity(), hammer});
  EXPECT_TRUE(is_near(trial.velocity("head"), {1, 2, 0}, 1e-4));
  trial.run(1);
  EXPECT_TRUE(is_near(trial.velocity("hammer"), {1, -g, 2}, 5e-3));
  EXPECT_TRUE(is_near(trial.seen("hammer").angular_velocity, {0, 0, 2}, 1e-3));
}

TEST_P(InEveryUniverse, ALockHoldsABodyWithParts) {
  Thing hammer{"hammer", ball(0.5), {0, 2, 0}, {}, Motion::dynamic};
  hammer.toml += "lock.rotation = ['x', 'y', 'z']";
  hammer.body = part("head", "hammer", {4, -1, 0}, ball(0.5));
  Trial trial = start({earth_gravity(), ground(), hammer});
  trial.run(2);
  EXPECT_TRUE(is_near(trial.position("hammer"), {0, 1.5, 0}, 0.01));
}

TEST_P(InEveryUniverse, PartsAreDampedWithTheirBody) {
  Thing puck{"puck", ball(0.5), {}, {}, Motion::dynamic, {10, 0, 0}};
  puck.body = "linear_damping = 0.5\n" + part("lump", "puck", {0, 2, 0}, ball(1));
  Trial trial = start({puck});
  trial.run(2);
  EXPECT_TRUE(is_near(trial.velocity("lump"), {10 * std::exp(-1), 0, 0}, 0.01));
}

TEST_P(InEveryUniverse, ASensorOnACharacterSeesWhatItNearsAndNotItsWearer) {
  Thing player = walker();
  player.body = part("reach", "walker", {0, 1.2, -0.5}, ball(1, ", sensor = true"));
  Trial trial = start({earth_gravity(), ground(), player, {"coin", ball(0.1), {0.8, 1.2, -3}}});
  std::vector<Entity> entered;
  trial.run(2, {.move = {0, 2}}, [&] {
    for (const space::Touch& touch : trial.world.store().events<space::Touch>()) {
      if (touch.kind == space::TouchKind::enter) {
        entered.push_back(touch.b);
      }
    }
  });
  EXPECT_EQ(entered, std::vector{trial.world.find("coin")});
  EXPECT_TRUE(is_near(trial.position("walker"), {0, 0, -3.93}, 0.05));
  EXPECT_TRUE(trial.is_grounded());
}

}  // namespace
}  // namespace apsis::testing
