#include "physics/lab.h"
#include "physics/samples.h"
#include "physics/surfaces.h"

namespace apsis::physics {
namespace {

using OnMeshes = Lab;
INSTANTIATE_TEST_SUITE_P(Labs, OnMeshes, every_lab());

const DQuat on_its_side = rotation_by(DVec3(pi / 2, 0, 0));

TEST_P(OnMeshes, ABoxSlidesOverInnerEdgesWithNoBump) {
  add_fixed(flat_surface(16, 128).shape(), {}, {.friction = 0});
  for (int lane = 0; lane < 4; ++lane) {
    const Vec3 start(3.0F * static_cast<float>(lane + 1), 0, 0.7F * static_cast<float>(lane));
    const BodyId crate =
        drop({.pose = {DVec3(-12, 0.5, 3 * lane - 9), rotation_by(DVec3(0, 0.4 * lane, 0))},
              .velocity = start,
              .shape = box(0.5F, 0.5F, 0.5F)});
    run(0.25);
    run(1.5, [&] {
      ASSERT_LT(distance(velocity(crate), DVec3(start)), 2e-3) << lane;
      ASSERT_LT(length(spin(crate)), 2e-3) << lane;
      ASSERT_NEAR(position(crate).y, 0.5, 1e-3) << lane;
    });
    world.remove_body(crate);
  }
}

TEST_P(OnMeshes, RoundThingsRollOverInnerEdgesWithNoBump) {
  add_fixed(field_of(129, 0.25F, [](double, double) { return 0; }), {});
  for (const Shape& shape :
       {ball(0.5F), Shape::capsule(0.5F, 0.4F).value(), Shape::cylinder(0.5F, 0.4F).value()}) {
    const BodyId roller = drop({.pose = {DVec3(-12, 0.5, 0), on_its_side},
                                .velocity = Vec3(6, 0, 0),
                                .angular_velocity = Vec3(0, 0, -12),
                                .shape = shape});
    run(0.25);
    run(3, [&] {
      ASSERT_LT(distance(velocity(roller), DVec3(6, 0, 0)), 0.01);
      ASSERT_NEAR(position(roller).y, 0.5, 1e-3);
    });
    world.remove_body(roller);
  }
}

TEST_P(OnMeshes, ABoxSlidesFromOneClosedTileToTheNext) {
  Surface tiles;
  std::vector<Part> parts;
  for (int tile = 0; tile < 12; ++tile) {
    tiles.add_box(DVec3(0.5, 0.5, 2), 1, DVec3(tile, -0.5, 0));
    parts.push_back({box(0.5F, 0.5F, 2), {Vec3(tile, -0.5, 0)}});
  }
  for (const Shape& floor : {tiles.shape(), Shape::compound(parts).value()}) {
    const BodyId ground = add_fixed(floor, {}, {.friction = 0});
    const BodyId crate = drop(
        {.pose = {DVec3(0, 0.3, 0)}, .velocity = Vec3(5, 0, 0), .shape = box(0.3F, 0.3F, 0.3F)});
    run(2);
    EXPECT_LT(distance(velocity(crate), DVec3(5, 0, 0)), 0.01);
    world.remove_body(crate);
    world.remove_body(ground);
  }
}

TEST_P(OnMeshes, ABallRollsDownABowlAndUpToTheSameHeight) {
  add_fixed(field_of(161, 0.1F, [](double x, double z) { return (x * x + z * z) / 20; }), {});
  const BodyId roller = drop({.pose = {DVec3(-5, 1.82, 0.3)}, .shape = ball(0.5F)});
  double highest = 0;
  run(5, [&] { highest = std::max(highest, position(roller).x > 0 ? position(roller).y : 0); });
  EXPECT_NEAR(highest, 1.8, 0.04);
}

TEST_P(OnMeshes, APlankBalancesOnARidge) {
  add_fixed(field_of(17, 0.25F, [](double x, double) { return -std::abs(x); }), {});
  const BodyId plank = drop({.pose = {DVec3(0, 0.11, 0)}, .shape = box(1, 0.1F, 0.6F)});
  run(0.5);
  EXPECT_LT(distance(position(plank), DVec3(0, 0.1, 0)), 2e-3);
}

TEST_P(OnMeshes, EveryKindComesToRestOnRoughGround) {
  const auto height = [](double x, double z) {
    return 0.15 * sine(2 * x) * cosine(1.7 * z) + (x * x + z * z) / 40;
  };
  add_fixed(field_of(65, 0.4F, height), {});
  Random random(5);
  std::vector<BodyId> bodies;
  for (int index = 0; index < 16; ++index) {
    const int row = index / 4;
    bodies.push_back(drop({.pose = {DVec3(index % 4 * 2 - 3, 2, row * 2 - 3), random.rotation()},
                           .shape = random_shape(random, index, 0.5),
                           .material = {.rolling_resistance = 0.3F},
                           .angular_damping = 1}));
  }
  run(9, [&] {
    for (const BodyId body : bodies) {
      const DVec3 center = frame.to_local(world.center_of_mass(body));
      ASSERT_GT(center.y, height(center.x, center.z));
    }
  });
  for (const BodyId body : bodies) {
    EXPECT_TRUE(world.is_asleep(body));
  }
}

TEST_P(OnMeshes, NothingFastLeavesAClosedRoom) {
  add_fixed(Surface().add_box(DVec3(3), 4).shape(), {});
  Random random(11);
  for (int trial = 0; trial < 400; ++trial) {
    const BodyId shot = add({.pose = {random.in_cube(2), random.rotation()},
                             .velocity = Vec3(random.direction() * (trial < 200 ? 60.0 : 1000.0)),
                             .shape = random_shape(random, trial, 0.1)});
    run(0.25, [&] { ASSERT_TRUE(all(lessThan(abs(position(shot)), DVec3(3)))) << trial; });
    world.remove_body(shot);
  }
}

TEST_P(OnMeshes, DynamicMeshesAndCompoundsRestOnMeshesAndBoxes) {
  add_fixed(flat_surface(4, 8).shape(), {});
  add_fixed(box(4, 1, 4), {DVec3(20, -1, 0)});
  const Shape crate = Surface().add_box(DVec3(0.5), 2).shape();
  const std::array parts{Part{box(0.5F, 0.1F, 0.5F), {Vec3(0, 0.4F, 0)}},
                         Part{box(0.1F, 0.4F, 0.5F), {Vec3(-0.4F, -0.1F, 0)}},
                         Part{box(0.1F, 0.4F, 0.5F), {Vec3(0.4F, -0.1F, 0)}}};
  const Shape table = Shape::compound(parts).value();
  std::vector<std::pair<BodyId, double>> bodies;
  for (const double x : {0.2, 20.0}) {
    for (const auto& [shape, z] : {std::pair(crate, -1.3), std::pair(table, 1.3)}) {
      bodies.emplace_back(drop({.pose = {DVec3(x, 0.8, z)}, .shape = shape}), 0.5);
      bodies.emplace_back(drop({.pose = {DVec3(x + 0.1, 2.2, z), rotation_by(DVec3(0, 0.3, 0.02))},
                                .shape = crate}),
                          1.5);
    }
  }
  run(2.5);
  for (const auto& [body, height] : bodies) {
    EXPECT_NEAR(position(body).y, height, 4e-3);
    EXPECT_TRUE(world.is_asleep(body)) << position(body).x << " " << position(body).z;
  }
}

TEST_P(OnMeshes, AnOpenMeshLiesOnAnother) {
  add_fixed(flat_surface(4, 8).shape(), {});
  const BodyId sheet = drop({.pose = {DVec3(0, 1, 0), rotation_by(DVec3(0.3, 0, 0.1))},
                             .shape = flat_surface(0.5, 2).shape()});
  run(2);
  EXPECT_NEAR(position(sheet).y, 0.005, 2e-3);
}

TEST_P(OnMeshes, EachTriangleAndPartHasItsOwnFriction) {
  Surface floor = flat_surface(20, 2);
  const std::array palette{Material{.friction = 0}, Material{.friction = 0.4F}};
  const std::array<uint8_t, 8> choices{0, 0, 1, 1, 0, 0, 1, 1};
  const std::array parts{Part{box(10, 1, 20), {Vec3(-10, -1, 0)}, palette[0]},
                         Part{box(10, 1, 20), {Vec3(10, -1, 0)}, palette[1]}};
  for (const Shape& shape :
       {Shape::mesh({floor.vertices, floor.triangles, palette, choices}).value(),
        Shape::compound(parts).value()}) {
    const BodyId ground = add_fixed(shape, {});
    const auto slide = [&](double x) {
      return drop({.pose = {DVec3(x, 0.2, -5)},
                   .velocity = Vec3(0, 0, 8),
                   .shape = box(0.5F, 0.2F, 0.5F),
                   .material = {.friction = 0.4F}});
    };
    const BodyId on_ice = slide(-5);
    const BodyId on_stone = slide(5);
    run(1);
    EXPECT_NEAR(velocity(on_ice).z, 8, 0.01);
    EXPECT_NEAR(velocity(on_stone).z, 8 - 0.4 * gravity, 0.05);
    for (const BodyId body : {ground, on_ice, on_stone}) {
      world.remove_body(body);
    }
  }
}

}  // namespace
}  // namespace apsis::physics
