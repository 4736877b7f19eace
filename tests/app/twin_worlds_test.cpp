#include "app/keys.h"
#include "app/project_files.h"
#include "app/session.h"
#include "render/studio.h"
#include "space/body.h"
#include "support/near.h"

namespace apsis::testing {
namespace {

constexpr DVec3 ember{0, 0, -55};

class TwinWorlds : public ::testing::Test {
 protected:
  void frame(const platform::Input& input) {
    session.read(input, world.step_seconds());
    session.step();
    session.update(1, {16, 9});
  }

  /// Turns with the mouse to face `target`, and walks until it is underfoot.
  bool walk_to(const DVec3& target, const std::function<void()>& after_frame = [] {}) {
    for (int frames = 0; frames < 1200; ++frames) {
      const DVec3 way = pose_of("player").to_local(target);
      if (length(way) < 0.25) {
        return true;
      }
      platform::Input input = holding({"w"});
      input.move_mouse({arc_tangent(way.x, -way.z) / app::Controls::mouse_turn, 0});
      frame(input);
      after_frame();
    }
    return false;
  }

  void wait(int frames) {
    for (; frames > 0; --frames) {
      frame({});
    }
  }

  Pose pose_of(std::string_view id) const { return world.kinematics(world.find(id)).pose; }

  /// The point of Meadow's ground below `point` in the lookout's coordinates.
  DVec3 by_lookout(const DVec3& point) const {
    return normalize(pose_of("lookout").to_outer(point)) * 20.0;
  }

  world::World world = app::open_game(TWIN_WORLDS).value().world;
  std::unique_ptr<platform::HeadlessContext> context =
      render::must(platform::HeadlessContext::open());
  render::Renderer renderer = render::must(render::Renderer::create(render::Quality::fast()));
  Jobs jobs{1};
  app::Session session{world, default_bindings(), renderer, jobs};
};

TEST_F(TwinWorlds, NothingPullsSidewaysAnywhereOnThePlank) {
  const Pose site = world.site_in_root().pose;
  int checked = 0;
  for (int along = -240; along <= 240; ++along) {
    for (const double across : {-1.2, 0.0, 1.2}) {
      const DVec3 spot = pose_of("plank").to_outer(DVec3(across, 0.15, along / 10.0));
      if (length(spot) < 20 || distance(spot, ember) < 20) {
        continue;
      }
      for (const double height : {0.0, 0.9, 3.0}) {
        const DVec3 pull = world.gravity_at(site.to_local(spot + DVec3(0, height, 0)));
        ASSERT_TRUE(is_near(site.rotation * pull, {0, -9.81, 0}, 1e-9)) << to_text(spot);
        ++checked;
      }
    }
  }
  EXPECT_GT(checked, 4000);
}

TEST_F(TwinWorlds, ThePlayerWalksAcrossAndBackAndTheViewNeverSnaps) {
  Pose last = session.view().shot().camera.pose;
  DVec3 last_up = session.view().shot().up;
  const auto check = [&] {
    const view::Shot& shot = session.view().shot();
    EXPECT_TRUE(world.is_grounded(world.find("player"))) << to_text(pose_of("player").position);
    EXPECT_LT(length(turn_between(last_up, shot.up)), degrees(1));
    EXPECT_LT(distance(last.position, shot.camera.pose.position), 0.2);
    last = shot.camera.pose;
    last_up = shot.up;
  };
  ASSERT_TRUE(walk_to(ember + DVec3(0, 20, 0), check));
  for (int frames = 0; frames < 240; ++frames) {
    frame({});
    check();
  }
  for (int frames = 0; pose_of("player").position.z < 0; ++frames) {
    ASSERT_LT(frames, 1200);
    frame(holding({"s"}));
    check();
  }
  EXPECT_TRUE(is_near(pose_of("player").position, {0, 20, 0}, 0.1));
}

TEST_F(TwinWorlds, ThePlayerTakesTheStairsAndTheRampBothWays) {
  const DVec3 stairs = by_lookout({0, 0, 3.4});
  const DVec3 top = pose_of("lookout").to_outer(DVec3(0, 0.7, 0));
  const DVec3 ramp = by_lookout({-6, 0, 0});
  for (const DVec3& target : {stairs, top, ramp, top, stairs}) {
    ASSERT_TRUE(walk_to(target)) << to_text(pose_of("player").position);
    wait(30);
  }
}

TEST_F(TwinWorlds, ThePlayerPushesACrate) {
  const DVec3 start = pose_of("crate_7").position;
  ASSERT_TRUE(walk_to(normalize(start) * 20.0));
  EXPECT_GT(distance(pose_of("crate_7").position, start), 0.5);
}

TEST_F(TwinWorlds, LeftAloneOnlyTheWreckingBallMoves) {
  const world::World start = world;
  wait(300);
  world.store().column<space::Body>().for_each([&](Entity entity, const space::Body& /*body*/) {
    const std::string_view id = world.id_of(entity);
    if (!id.starts_with("link") && id != "wrecking_ball") {
      EXPECT_TRUE(world.is_asleep(entity)) << id;
      EXPECT_TRUE(is_near(pose_of(id).position, start.kinematics(entity).pose.position, 0.3)) << id;
    }
  });
  EXPECT_FALSE(world.is_asleep(world.find("wrecking_ball")));
  EXPECT_NEAR(distance(pose_of("wrecking_ball").position, pose_of("hook").position), 2.9, 0.05);
}

}  // namespace
}  // namespace apsis::testing
