#include "physics/character/motor.h"
#include "physics/lab.h"

namespace apsis::physics {
namespace {

class Walking : public Lab {
 protected:
  Walking() {
    add_floor();
    for (int stair = 0; stair < 12; ++stair) {
      add_fixed(box(2, 0.1F, 10), {DVec3(0, 0.1 + 0.2 * stair, -13 - 0.4 * stair)});
    }
  }

  /// Walks along z at `speed` for 9 m, and checks that it keeps its pace and never turns back.
  void cross_stairs(const DVec3& start, float speed) {
    BodyDefinition definition = character_body({}).value();
    definition.pose = {start};
    const BodyId body = add(definition);
    const double sign = speed > 0 ? 1 : -1;
    CharacterState state;
    DVec3 last = start;
    run(9 / std::abs(speed), [&] {
      const DVec3 stride = (position(body) - last) * sign;
      last = position(body);
      if (std::abs(last.z - start.z) > 1) {
        ASSERT_TRUE(state.ground) << last.z;
        ASSERT_GT(-stride.z / step_seconds, 0.95 * std::abs(speed)) << last.z;
        ASSERT_GT(stride.y, -0.003) << last.z;
      }
      drive_character(world, body, {}, {.move = Vec2(0, speed)}, outer(Vec3(0, -gravity, 0)),
                      step_seconds, state);
    });
    EXPECT_NEAR(last.y, 2.4 - start.y, 0.003);
    world.remove_body(body);
  }
};
INSTANTIATE_TEST_SUITE_P(Labs, Walking, every_lab());

TEST_P(Walking, StairsAreClimbedAtAnEvenPace) {
  for (const float speed : {1.5F, 4.0F, 7.0F}) {
    cross_stairs(DVec3(0), speed);
  }
}

TEST_P(Walking, StairsAreDescendedWithoutLeavingThem) {
  for (const float speed : {-1.5F, -4.0F}) {
    cross_stairs(DVec3(0, 2.4, -9), speed);
  }
}

}  // namespace
}  // namespace apsis::physics
