#include "physics/lab.h"

namespace apsis::physics {
namespace {

using Joints = Lab;
INSTANTIATE_TEST_SUITE_P(Labs, Joints, every_lab());

TEST_P(Joints, APendulumKeepsItsPeriod) {
  const BodyId bob =
      drop({.pose = {DVec3(2 * std::sin(0.1), -2 * std::cos(0.1), 0)}, .shape = ball(0.1F)});
  join({.a = add_fixed({}, {}), .b = bob});
  const double period = 2 * pi * std::sqrt((4 + 0.4 * 0.01) / (2 * gravity)) * (1 + 0.01 / 16);
  run(10.25 * period);
  // It passes the bottom at 0.45 m/s, so this is a thousandth of the time.
  EXPECT_NEAR(position(bob).x, 0, 0.013);
  EXPECT_NEAR(length(position(bob)), 2, 1e-3);
}

TEST_P(Joints, AWideSwingKeepsItsEnergy) {
  const BodyId bob = drop({.pose = {DVec3(2, 0, 0)}, .shape = ball(0.25F), .mass = 1});
  join({.a = add_fixed({}, {}), .b = bob});
  run(20,
      [&] { ASSERT_NEAR(kinetic_energy(bob) + gravity * position(bob).y, 0, 0.03 * 2 * gravity); });
}

TEST_P(Joints, JoinedBodiesCollideOnlyIfAskedTo) {
  const BodyId first = add({.shape = ball(1)});
  const BodyId second = add({.pose = {DVec3(1, 0, 0)}, .shape = ball(1)});
  const JointId joint = join({.a = first, .b = second, .anchor = DVec3(0.5, 3, 0)});
  run(1);
  EXPECT_NEAR(distance(position(first), position(second)), 1, 1e-4);
  world.remove_joint(joint);
  join({.a = first, .b = second, .anchor = DVec3(0.5, 3, 0), .collide = true});
  run(2);
  EXPECT_GT(distance(position(first), position(second)), 1.99);
}

TEST_P(Joints, RemovingABodyRemovesItsJoints) {
  const BodyId hook = add_fixed({}, {});
  const BodyId bob = drop({.pose = {DVec3(0, -1, 0)}, .shape = ball(0.1F)});
  const JointId joint = join({.a = hook, .b = bob});
  run(1);
  ASSERT_TRUE(world.is_asleep(bob));
  world.remove_body(hook);
  run(1);
  EXPECT_FALSE(world.contains(joint));
  EXPECT_NEAR(velocity(bob).y, -gravity, 1e-3);
}

TEST_P(Joints, ABadJointLeavesTheWorldAsItWas) {
  const BodyId body = add({.shape = ball(1)});
  const BodyId post = add_fixed({}, {});
  const BodyId gone = add({.shape = ball(1)});
  const JointId stale = join({.kind = JointKind::hinge, .a = body, .b = gone});
  const JointId hinge = join({.kind = JointKind::hinge, .a = body, .b = post});
  world.remove_body(gone);
  const uint64_t before = hash_of(world);
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_FALSE(world.add_joint({.a = body, .b = body}));
  EXPECT_FALSE(world.add_joint({.a = body, .b = gone}));
  EXPECT_FALSE(world.add_joint({.kind = JointKind::tyre, .a = body, .b = post}));
  EXPECT_FALSE(world.add_joint({.a = body, .b = post, .anchor = DVec3(nan)}));
  EXPECT_FALSE(world.add_joint({.a = body, .b = post, .anchor_b = DVec3(1e300)}));
  EXPECT_FALSE(world.add_joint({.a = body, .b = post, .axis = DVec3(0)}));
  EXPECT_FALSE(world.add_joint({.a = body, .b = post, .across = DVec3(2, 0, 0)}));
  EXPECT_FALSE(world.add_joint({.a = body, .b = post, .freedoms = {Freedom{.most = 1}}}));
  EXPECT_FALSE(world.add_joint({.a = body, .b = post, .strength = {.force = -1}}));
  for (const Freedom& bad :
       {Freedom{.least = 1, .most = 0}, Freedom{.most = nan}, Freedom{.least = unlimited},
        Freedom{.friction = -1}, Freedom{.spring = {.stiffness = unlimited}},
        Freedom{.motor = {.speed = nan}}, Freedom{.motor = {.strength = 1, .target = 1}}}) {
    EXPECT_FALSE(
        world.add_joint({.kind = JointKind::hinge, .a = body, .b = post, .freedoms = {bad}}));
    EXPECT_FALSE(world.set_freedom(hinge, 0, bad));
  }
  EXPECT_FALSE(world.set_freedom(hinge, 1, {}));
  EXPECT_FALSE(world.set_freedom(stale, 0, {}));
  EXPECT_FALSE(world.set_strength(stale, {}));
  EXPECT_FALSE(world.set_strength(hinge, {.torque = nan}));
  EXPECT_EQ(hash_of(world), before);
}

TEST_P(Joints, TheLoadOfACantileverIsItsWeightAndMoment) {
  for (const JointKind kind : {JointKind::fixed, JointKind::hinge, JointKind::slider}) {
    const BodyId beam =
        drop({.pose = {DVec3(1.5, 0, 0)}, .shape = box(1.5F, 0.2F, 0.2F), .mass = 20});
    const JointId joint = join({.kind = kind, .a = add_fixed({}, {}), .b = beam});
    run(1);
    EXPECT_LT(distance(inner(world.joint_load(joint).force), DVec3(0, 200, 0)), 1);
    EXPECT_LT(distance(inner(world.joint_load(joint).torque), DVec3(0, 0, 300)), 1.5);
    EXPECT_LT(distance(position(beam), DVec3(1.5, 0, 0)), 1e-3);
    world.remove_body(beam);
  }
}

TEST_P(Joints, AJointBreaksOnlyPastItsStrength) {
  const BodyId hook = add_fixed({}, {});
  const BodyId bob = drop({.pose = {DVec3(0, -1, 0)}, .shape = ball(0.1F), .mass = 10});
  const JointId joint = join({.a = hook, .b = bob, .strength = {.force = 105}});
  run(2, [&] { ASSERT_TRUE(world.broken_joints().empty()); });
  ASSERT_TRUE(world.set_strength(joint, {.force = 95}));
  run(step_seconds);
  ASSERT_EQ(world.broken_joints().size(), 1);
  EXPECT_EQ(world.broken_joints()[0].joint, joint);
  EXPECT_EQ(world.broken_joints()[0].b, bob);
  EXPECT_NEAR(length(world.broken_joints()[0].load.force), 100, 0.5);
  EXPECT_FALSE(world.contains(joint));
  run(1);
  EXPECT_TRUE(world.broken_joints().empty());
  EXPECT_NEAR(velocity(bob).y, -gravity, 0.01);
}

TEST_P(Joints, TorqueBreaksAJoint) {
  const auto holds = [&](float torque) {
    const BodyId beam = drop({.pose = {DVec3(1, 0, 0)}, .shape = box(1, 0.2F, 0.2F), .mass = 10});
    const JointId joint = join({.kind = JointKind::hinge,
                                .a = add_fixed({}, {}),
                                .b = beam,
                                .strength = {.torque = torque}});
    run(1);
    const bool is_whole = world.contains(joint);
    world.remove_body(beam);
    return is_whole;
  };
  EXPECT_TRUE(holds(105));
  EXPECT_FALSE(holds(95));
}

TEST_P(Joints, AFlimsyJointDoesNotStopWhatBreaksIt) {
  for (const JointKind kind : {JointKind::fixed, JointKind::ball, JointKind::slider}) {
    const BodyId fence = add({.shape = ball(0.5F), .mass = 100});
    const BodyId lorry =
        add({.pose = {DVec3(0, 0, -3)}, .velocity = Vec3(0, 0, 10), .shape = ball(1), .mass = 900});
    const JointId joint =
        join({.kind = kind, .a = add_fixed({}, {}), .b = fence, .strength = {.force = 600}});
    run(1);
    EXPECT_FALSE(world.contains(joint));
    // They go on together, less at most 600 N for a step.
    EXPECT_NEAR(velocity(lorry).z, 9, 0.02);
    EXPECT_NEAR(velocity(fence).z, 9, 0.1);
    world.remove_body(fence);
    world.remove_body(lorry);
  }
}

TEST_P(Joints, EveryKindKeepsMomentumInFreeSpace) {
  for (uint32_t index = 0; index < static_cast<uint32_t>(JointKind::tyre); ++index) {
    const auto kind = static_cast<JointKind>(index);
    const std::array bodies{add({.velocity = Vec3(0, 1, 0),
                                 .angular_velocity = Vec3(1, 2, 0),
                                 .shape = box(0.3F, 0.4F, 0.5F),
                                 .mass = 3}),
                            add({.pose = {DVec3(2, 0, 0)},
                                 .velocity = Vec3(1, 0, -2),
                                 .shape = ball(0.4F),
                                 .mass = 5})};
    JointDefinition joint{.kind = kind, .a = bodies[0], .b = bodies[1], .anchor = DVec3(1, 0, 0)};
    std::fill_n(joint.freedoms.begin(), freedom_count(kind),
                Freedom{.least = -0.3F, .most = 0.4F, .motor = {1, 2}});
    const auto momenta = [&] {
      std::array<DVec3, 2> sums{DVec3(0), DVec3(0)};
      for (const BodyId body : bodies) {
        const DVec3 linear = velocity(body) * double{world.mass(body)};
        sums[0] += linear;
        sums[1] += cross(position(body), linear) + inner(world.angular_momentum(body));
      }
      return sums;
    };
    const auto before = momenta();
    join(joint);
    run(3);
    EXPECT_LT(distance(momenta()[0], before[0]), 1e-3) << index;
    EXPECT_LT(distance(momenta()[1], before[1]), 0.01 * length(before[1])) << index;
    world.remove_body(bodies[0]);
    world.remove_body(bodies[1]);
  }
}

class Chains : public Lab {
 protected:
  /// Links of 1 kg and 25 cm that hang from the origin along `way`, and last of all the load.
  std::vector<BodyId> hang(JointKind kind, int links, float load, const DVec3& way) {
    std::vector<BodyId> chain{add_fixed({}, {})};
    const DQuat along = rotation_by(turn_between(DVec3(0, 1, 0), way));
    for (int link = 0; link <= links; ++link) {
      chain.push_back(drop({.pose = {way * (0.25 * link + 0.125), along},
                            .shape = link < links ? box(0.03F, 0.125F, 0.03F) : ball(0.5F),
                            .filter = {.collides_with = 0},
                            .mass = link < links ? 1 : load}));
      join({.kind = kind,
            .a = chain[link],
            .b = chain.back(),
            .anchor = way * (0.25 * link),
            .axis = DVec3(0, 0, 1)});
    }
    return chain;
  }

  /// Swings it, and returns the farthest that its end gets from the hook. It may gain no energy.
  double swing(const std::vector<BodyId>& chain) {
    const auto energy = [&] {
      double sum = 0;
      for (const BodyId body : std::span(chain).subspan(1)) {
        sum += kinetic_energy(body) + world.mass(body) * gravity * position(body).y;
      }
      return sum;
    };
    const double most = energy() + 0.01 * world.mass(chain.back()) * gravity;
    double farthest = 0;
    run(10, [&] {
      ASSERT_LT(energy(), most);
      farthest = std::max(farthest, length(position(chain.back())));
    });
    return farthest;
  }
};
INSTANTIATE_TEST_SUITE_P(Labs, Chains, every_lab());

TEST_P(Chains, ALongChainSurvivesTheCrackOfItsWhip) {
  EXPECT_LT(swing(hang(JointKind::ball, 100, 1, DVec3(1, 0, 0))), 1.12 * 25.125);
}

TEST_P(Chains, LightLinksSwingALoadAHundredTimesTheirMass) {
  for (const JointKind kind : {JointKind::ball, JointKind::hinge}) {
    EXPECT_LT(swing(hang(kind, 10, 100, DVec3(1, 0, 0))), 1.25 * 2.625);
  }
}

TEST_P(Chains, LightLinksStayStableUnderAThousandTimesTheirMass) {
  EXPECT_LT(swing(hang(JointKind::ball, 10, 1000, DVec3(0.6, -0.8, 0))), 2.2 * 2.625);
}

TEST_P(Joints, ATinyBobHangsFromALongArm) {
  const BodyId bob = drop({.pose = {DVec3(0, -5, 0)}, .shape = ball(0.01F)});
  join({.a = add_fixed({}, {}), .b = bob});
  run(3, [&] { ASSERT_LT(distance(position(bob), DVec3(0, -5, 0)), 0.005); });
}

}  // namespace
}  // namespace apsis::physics
