#include "app/keys.h"
#include "app/project_files.h"
#include "app/session.h"
#include "render/studio.h"
#include "space/joints/joint.h"
#include "support/near.h"

namespace apsis::testing {
namespace {

/// One of the examples, played with the keys.
struct Playing {
  explicit Playing(const char* example)
      : world(app::open_game(std::filesystem::path(TWIN_WORLDS).parent_path() / example)
                  .value()
                  .world) {}

  void play(double seconds, const platform::Input& input = {}) {
    for (auto frames = std::lround(seconds / world.step_seconds()); frames > 0; --frames) {
      session.read(input, world.step_seconds());
      session.step();
      session.update(1, {16, 9});
    }
  }

  space::Kinematics seen(std::string_view id) const { return world.kinematics(world.find(id)); }
  space::JointState joint(std::string_view id) const {
    return space::joint_state(world.store(), world.find(id));
  }

  world::World world;
  std::unique_ptr<platform::HeadlessContext> context =
      render::must(platform::HeadlessContext::open());
  render::Renderer renderer = render::must(render::Renderer::create(render::Quality::fast()));
  Jobs jobs{1};
  app::Session session{world, default_bindings(), renderer, jobs};
};

TEST(JointsExample, ItsMachinesDoWhatItsCommentsSay) {
  Playing game("joints");
  game.play(7);
  EXPECT_NEAR(game.joint("sails").angle.value_or(0), 7, 0.3);
  EXPECT_NEAR(game.joint("lift").travel.value_or(0), 3, 0.005);
  EXPECT_GT(game.seen("cargo").pose.position.y, 3.6);
  EXPECT_GT(game.seen("plank4").pose.position.y, 1.2);
  EXPECT_LT(game.seen("block4").pose.position.y, 1);
}

TEST(VehicleExample, TheKeysDriveBrakeReverseAndSteer) {
  Playing game("vehicle");
  game.play(2);
  EXPECT_TRUE(game.world.is_asleep(game.world.find("buggy")));
  game.play(2, holding({"w"}));
  EXPECT_LT(game.seen("buggy").velocity.z, -8);
  game.play(2.5, holding({"s"}));
  EXPECT_GT(game.seen("buggy").velocity.z, 4);
  game.play(2.5, holding({"w", "a"}));
  EXPECT_GT(game.seen("buggy").angular_velocity.y, 0.5);
  game.play(4, holding({"space"}));
  EXPECT_TRUE(is_near(game.seen("buggy").velocity, DVec3(0), 1e-3));

  const Pose buggy = game.world.in_site(game.world.find("buggy")).pose;
  const DVec3 eye = buggy.to_local(game.session.view().shot().camera.pose.position);
  EXPECT_NEAR(eye.x, 0, 0.1);
  EXPECT_GT(eye.z, 5);
}

TEST(VehicleExample, FlatOutItTakesTheJumpAndScattersTheCrates) {
  Playing game("vehicle");
  game.play(8, holding({"w"}));
  EXPECT_LT(game.seen("buggy").pose.position.z, -70);
  EXPECT_GT((game.seen("buggy").pose.rotation * DVec3(0, 1, 0)).y, 0.95);
  EXPECT_GT(distance(game.seen("crate2").pose.position, DVec3(-0.75, 0.6, -58)), 10);
}

TEST(VehicleExample, ASpinAtSpeedDoesNotRollIt) {
  Playing game("vehicle");
  game.play(3, holding({"s"}));
  for (int frame = 0; frame < 600; ++frame) {
    game.play(1.0 / 60, frame < 240 ? holding({"s"}) : holding({"w", "d"}));
    ASSERT_GT((game.seen("buggy").pose.rotation * DVec3(0, 1, 0)).y, 0.9);
  }
}

}  // namespace
}  // namespace apsis::testing
