#include "physics/collide/collide.h"

#include <gtest/gtest.h>

#include "physics/collide/distance.h"
#include "physics/oracle.h"
#include "physics/samples.h"

namespace apsis::physics {
namespace {

/// Two random shapes of the kinds that the parameter names.
class EachShapePair : public testing::TestWithParam<std::tuple<int, int>> {
 protected:
  /// Draws new shapes, and places them about `gap` apart.
  void draw(double gap) {
    a = random_shape(random, std::get<0>(GetParam()));
    b = random_shape(random, std::get<1>(GetParam()));
    pose = {random.direction() * 3.5, random.rotation()};
    for (int move = 0; move < 4; ++move) {
      const CoreDistance cores = core_distance(a.geometry(), b.geometry(), pose);
      pose.position -= cores.normal * (cores.distance - radii() - 0.001);
    }
    pose.position += normalize(pose.position) * gap;
    pose = to_doubles(to_floats(pose));
  }

  double radii() const { return a.geometry().radius + b.geometry().radius; }
  double truth() const { return signed_distance(a.geometry(), b.geometry(), pose); }

  Manifold manifold(float margin) const {
    SeparatingAxis axis;
    return collide(a.geometry(), b.geometry(), to_floats(pose), margin, axis);
  }

  /// How far a point is outside a shape, in its principal frame.
  static double outside(const Shape& shape, const DVec3& point) {
    return signed_distance(shape.geometry(), Geometry{}, {point});
  }

  Random random{7};
  Shape a;
  Shape b;
  Pose pose;
};

TEST_P(EachShapePair, DistanceMatchesBruteForce) {
  for (int trial = 0; trial < 100; ++trial) {
    draw(random.between(0.001, 1));
    const CoreDistance cores = core_distance(a.geometry(), b.geometry(), pose);
    ASSERT_NEAR(cores.distance - radii(), truth(), 1e-5) << trial;
  }
}

TEST_P(EachShapePair, DepthAndNormalMatchBruteForce) {
  for (int trial = 0; trial < 200; ++trial) {
    draw(trial % 2 == 0 ? random.between(-0.05, -0.01) : random.between(-0.5, -0.05));
    const Manifold found = manifold(0.02F);
    // A face is preferred to an edge that is barely better, as it gives steadier points.
    ASSERT_NEAR(found.separation, truth(), 1e-3) << trial;
    // A capsule up to 2 m long takes the normal of a face that it lies on to within 0.05 rad.
    const bool has_capsule = std::get<0>(GetParam()) == 1 || std::get<1>(GetParam()) == 1;
    ASSERT_NEAR(gap_along(a.geometry(), b.geometry(), pose, DVec3(found.normal)), truth(),
                has_capsule ? 0.1 : 1e-3)
        << trial;
    ASSERT_TRUE(found.count > 0 || truth() > -0.003) << trial;
  }
}

TEST_P(EachShapePair, PointsOfOverlapLieOnBothSurfaces) {
  for (int trial = 0; trial < 100; ++trial) {
    draw(random.between(-0.02, 0));
    const Manifold found = manifold(0);
    for (const Manifold::Point& point : std::span(found.points).first(found.count)) {
      const DVec3 on_b(point.on_a + found.normal * point.separation);
      ASSERT_NEAR(outside(a, DVec3(point.on_a)), 0, 2e-3) << trial;
      ASSERT_NEAR(outside(b, pose.to_local(on_b)), 0, 2e-3) << trial;
    }
  }
}

TEST_P(EachShapePair, SeparationNeverExceedsTheDistance) {
  for (int trial = 0; trial < 100; ++trial) {
    draw(random.between(0, 0.5));
    ASSERT_LE(manifold(0.02F).separation, truth() + 1e-5) << trial;
  }
}

INSTANTIATE_TEST_SUITE_P(Kinds, EachShapePair,
                         testing::Combine(testing::Range(0, sample_kinds),
                                          testing::Range(0, sample_kinds)));

TEST(Collide, ABoxOnABoxRestsOnTheCornersOfTheirOverlap) {
  const Shape cube = Shape::box(Vec3(0.5F)).value();
  SeparatingAxis axis;
  const Manifold found =
      collide(cube.geometry(), cube.geometry(), {Vec3(0.25F, 0.99F, 0)}, 0.02F, axis);
  ASSERT_EQ(found.count, 4U);
  EXPECT_EQ(found.normal, Vec3(0, 1, 0));
  Vec3 sum(0);
  for (const Manifold::Point& point : found.points) {
    EXPECT_NEAR(point.separation, -0.01, 1e-6);
    EXPECT_NEAR(std::abs(point.on_a.x - 0.125F), 0.375, 1e-6);
    EXPECT_NEAR(std::abs(point.on_a.z), 0.5, 1e-6);
    sum += point.on_a;
  }
  EXPECT_LT(distance(sum / 4.0F, Vec3(0.125F, 0.5F, 0)), 1e-6);
}

TEST(Collide, ALyingCapsuleRestsOnBothEnds) {
  const Shape floor = Shape::box(Vec3(5, 1, 5)).value();
  const Shape capsule = Shape::capsule(0.2F, 0.5F).value();
  SeparatingAxis axis;
  const LocalPose lying{Vec3(0, 1.2F, 0), Quat(rotation_by(DVec3(0, 0, pi / 2)))};
  const Manifold found = collide(floor.geometry(), capsule.geometry(), lying, 0.02F, axis);
  ASSERT_EQ(found.count, 2U);
  EXPECT_NEAR(distance(found.points[0].on_a, found.points[1].on_a), 1, 1e-5);
}

}  // namespace
}  // namespace apsis::physics
