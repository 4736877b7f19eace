#include "physics/collide/parts.h"

#include <gtest/gtest.h>

#include "physics/oracle.h"
#include "physics/queries/casts.h"
#include "physics/samples.h"

namespace apsis::physics {
namespace {

/// A random compound, mesh or height field, and a shape of any kind.
class EachPairWithParts : public testing::TestWithParam<std::tuple<int, int>> {
 protected:
  /// Draws new shapes, in either order, and brings them from afar until they are about `gap` apart.
  void draw(double gap) {
    a = random_any_shape(random, sample_kinds + std::get<0>(GetParam()));
    b = random_any_shape(random, std::get<1>(GetParam()));
    if (random.between(0, 1) < 0.5) {
      std::swap(a, b);
    }
    std::optional<LocalHit> hit;
    while (!hit) {
      pose = {random.direction() * 5.0, random.rotation()};
      hit = cast_shape_at(a.geometry(), b.geometry(), pose, -pose.position);
    }
    pose.position = pose.position * (1 - hit->fraction) + hit->normal * gap;
    pose = to_doubles(to_floats(pose));
  }

  double truth() const { return signed_distance(a.geometry(), b.geometry(), pose); }

  /// Two meshes meet at the skin of the second, if it is a sheet.
  double skin() const {
    return a.geometry().mesh && b.geometry().mesh ? b.geometry().mesh->sheet_thickness() / 2 : 0;
  }

  float collide(const Vec3& path = Vec3(0)) {
    SeparatingAxis axis;
    patches.clear();
    return collide_parts(a.geometry(), b.geometry(), {to_floats(pose), path, 0.02F}, axis, patches)
        .distance;
  }

  static constexpr int trials = 20;
  Random random{13};
  Shape a;
  Shape b;
  Pose pose;
  std::vector<Patch> patches;
};

TEST_P(EachPairWithParts, TheNearestPointIsFoundAndNoneIsDeeper) {
  for (int trial = 0; trial < trials; ++trial) {
    draw(random.between(-0.004, 0));
    collide();
    double least = 1;
    for (const auto& [manifold, fraction, material_a, material_b] : patches) {
      for (const auto& [on_a, separation] : std::span(manifold.points).first(manifold.count)) {
        least = std::min(least, double{separation});
        const DVec3 on_b = pose.to_local(DVec3(on_a + manifold.normal * separation));
        ASSERT_LT(signed_distance(a.geometry(), Geometry{}, {DVec3(on_a)}), 3e-3) << trial;
        ASSERT_LT(signed_distance(b.geometry(), Geometry{}, {on_b}), 3e-3 + skin()) << trial;
      }
    }
    // Polyhedra that overlap by less than 2 mm may have no points.
    if (const double depth = truth() - skin(); depth < -0.002 || !patches.empty()) {
      ASSERT_NEAR(least, depth, depth < -0.002 ? 1e-3 : 0.025) << trial;
    }
  }
}

TEST_P(EachPairWithParts, TheBoundAndTheClosestPointAgreeWithTheDistance) {
  for (int trial = 0; trial < trials; ++trial) {
    draw(random.between(0.01, 1));
    const double distance = truth();
    ASSERT_LE(collide(), distance + 1e-5) << trial;
    const LocalHit nearest = nearest_on(a.geometry(), b.geometry(), pose, 10).value_or(LocalHit{});
    ASSERT_NEAR(nearest.fraction, distance, distance > 0 ? 2e-5 : 1e-3) << trial;
  }
}

TEST_P(EachPairWithParts, AFastShapeIsStoppedBeforeItSinksIn) {
  for (int trial = 0; trial < trials; ++trial) {
    draw(0);
    const DVec3 touching = pose.position;
    ASSERT_NEAR(truth(), 0, 2e-5) << trial;
    pose.position = normalize(touching) * 5.0;
    const Vec3 path(pose.position * -2.0);
    collide(path);
    float stop = 1;
    for (const auto& [manifold, fraction, material_a, material_b] : patches) {
      const float closing = -dot(manifold.normal, path);
      for (const auto& [on_a, separation] : std::span(manifold.points).first(manifold.count)) {
        stop = closing > 0 ? std::min(stop, fraction + separation / closing) : stop;
      }
    }
    pose.position += DVec3(path * stop);
    ASSERT_LT(stop, 0.5) << trial;
    ASSERT_GT(truth(), -3e-3) << trial;
  }
}

INSTANTIATE_TEST_SUITE_P(Kinds, EachPairWithParts,
                         testing::Combine(testing::Range(0, all_sample_kinds - sample_kinds),
                                          testing::Range(0, all_sample_kinds)));

std::vector<Patch> patches_on_fine_floor(const Shape& shape, const Pose& pose) {
  const Shape floor = flat_surface(2, 64).shape();
  const LocalPose start = floor.geometry().principal.to_local(to_floats(pose));
  SeparatingAxis axis;
  std::vector<Patch> patches;
  collide_parts(floor.geometry(), shape.geometry(), {start, Vec3(0), 0.02F}, axis, patches);
  return patches;
}

TEST(Parts, ABoxOnAFineMeshRestsOnItsFourCorners) {
  for (int trial = 0; trial < 20; ++trial) {
    const double depth = std::array{-0.01, 0.0, 0.001, 0.1}[trial % 4];
    const std::vector<Patch> patches = patches_on_fine_floor(
        Shape::box(Vec3(0.5F)).value(),
        {DVec3(0, 0.5 - depth, 0), rotation_by(DVec3(0, 0.3 * (trial % 5 + 1), 0))});
    ASSERT_EQ(patches.size(), 1U) << depth;
    ASSERT_EQ(patches[0].manifold.count, 4U);
    for (const Manifold::Point& point : patches[0].manifold.points) {
      EXPECT_NEAR(length(point.on_a), std::sqrt(0.5), 1e-3);
      EXPECT_NEAR(point.separation, -depth, 1e-5);
    }
  }
}

TEST(Parts, ACapsuleOnAFineMeshRestsOnItsTwoEnds) {
  const std::vector<Patch> patches = patches_on_fine_floor(
      Shape::capsule(0.2F, 0.5F).value(), {DVec3(0, 0.2, 0), rotation_by(DVec3(pi / 2, 0, 0))});
  ASSERT_EQ(patches.size(), 1U);
  ASSERT_EQ(patches[0].manifold.count, 2U);
  EXPECT_NEAR(distance(patches[0].manifold.points[0].on_a, patches[0].manifold.points[1].on_a), 1,
              1e-4);
}

}  // namespace
}  // namespace apsis::physics
