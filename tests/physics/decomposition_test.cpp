#include <gmock/gmock.h>

#include "base/random.h"
#include "physics/shapes/compound.h"
#include "physics/surfaces.h"

namespace apsis::physics {
namespace {

Shape ring(double radius, double thickness) {
  constexpr uint32_t cells = 24;
  return Surface()
      .add_sheet(cells,
                 [&](double u, double v) {
                   // The last row and column must be exactly the first.
                   const double round = u == 1 ? -pi : pi * u;
                   const double through = v == 1 ? -pi : pi * v;
                   const double out = radius + thickness * cosine(through);
                   return DVec3(out * cosine(round), thickness * sine(through), out * sine(round));
                 })
      .shape();
}

/// The share of the points in `solid` that `parts` misses.
double share_missed(const Shape& solid, const Shape& parts) {
  Random random(1);
  double inside = 0;
  double missed = 0;
  while (inside < 2000) {
    if (const Vec3 point(random.in_cube(3)); solid.contains(point)) {
      ++inside;
      missed += parts.contains(point) ? 0 : 1;
    }
  }
  return missed / inside;
}

TEST(Decomposition, AConvexMeshStaysWhole) {
  const Shape parts = Surface().add_box(DVec3(1, 2, 3), 4).shape().decomposed().value();
  EXPECT_EQ(parts.geometry().compound->pieces.size(), 1U);
  EXPECT_NEAR(parts.volume(), 48, 1e-3);
}

TEST(Decomposition, ATurnedArchIsCutAlongItsFaces) {
  Surface arch;
  arch.add_box(DVec3(0.25, 1, 0.5), 1, DVec3(-1.25, 0, 0))
      .add_box(DVec3(0.25, 1, 0.5), 1, DVec3(1.25, 0, 0))
      .add_box(DVec3(1.5, 0.25, 0.5), 1, DVec3(0, 1.25, 0));
  for (Vec3& vertex : arch.vertices) {
    vertex = Vec3(rotation_by(DVec3(0.3, 0.7, -0.4)) * DVec3(vertex));
  }
  const Shape parts = arch.shape().decomposed().value();
  EXPECT_EQ(parts.geometry().compound->pieces.size(), 3U);
  EXPECT_NEAR(parts.volume(), 1 + 1 + 1.5, 1e-3);
  EXPECT_EQ(share_missed(arch.shape(), parts), 0);
}

TEST(Decomposition, ARingKeepsItsHole) {
  const Shape solid = ring(2, 0.6);
  const Shape parts = solid.decomposed(12).value();
  EXPECT_LE(parts.geometry().compound->pieces.size(), 12U);
  EXPECT_NEAR(parts.volume() / solid.volume(), 1, 0.08);
  EXPECT_LT(share_missed(solid, parts), 0.02);
  for (int step = 0; step < 36; ++step) {
    EXPECT_FALSE(parts.contains(Vec3(cosine(step * pi / 18), 0, sine(step * pi / 18)) * 1.2F));
  }
  EXPECT_EQ(solid.decomposed(12)->hash(), parts.hash());
}

TEST(Decomposition, OpenMeshesAndBadLimitsAreRefused) {
  using testing::HasSubstr;
  EXPECT_THAT(flat_surface(1, 2).shape().decomposed().error().message, HasSubstr("closed mesh"));
  EXPECT_THAT(ring(2, 1).decomposed(0).error().message, HasSubstr("1 to 256 hulls"));
}

}  // namespace
}  // namespace apsis::physics
