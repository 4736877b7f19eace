#include "physics/shapes/shape.h"

#include <gmock/gmock.h>

#include <limits>

#include "physics/samples.h"

namespace apsis::physics {
namespace {

using testing::HasSubstr;

TEST(Shape, MassPropertiesMatchAMonteCarloIntegral) {
  Random random(3);
  for (int kind = 0; kind < sample_kinds; ++kind) {
    const Shape shape = random_shape(random, kind);
    const Geometry& geometry = shape.geometry();
    const Vec3 box = geometry.half_extents + geometry.radius;
    constexpr int samples = 200'000;
    double inside = 0;
    DVec3 center(0);
    DVec3 inertia(0);
    for (int sample = 0; sample < samples; ++sample) {
      const DVec3 point = random.in_cube(1) * DVec3(box);
      if (shape.contains(geometry.principal.to_outer(Vec3(point)))) {
        ++inside;
        center += point;
        inertia += length_squared(point) - point * point;
      }
    }
    EXPECT_NEAR(inside / samples * 8 * box.x * box.y * box.z / shape.volume(), 1, 0.01) << kind;
    EXPECT_LT(length(center / inside), 0.01) << kind;
    EXPECT_LT(distance(inertia / inside / DVec3(geometry.unit_inertia), DVec3(1)), 0.025) << kind;
  }
}

TEST(Shape, AHullHoldsItsPointsAndObeysEulersFormula) {
  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    // Points on a coarse grid are often coplanar, collinear or the same.
    std::vector<Vec3> points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int count = 0; count < trial; ++count) {
      const DVec3 point = random.in_cube(3);
      points.emplace_back(trial % 2 == 0 ? round(point) : point);
    }
    const Hull hull = make_hull(points).value();
    EXPECT_EQ(hull.vertices.size() + hull.faces.size(), hull.edges.size() + 2) << trial;
    for (const Hull::Face& face : hull.faces) {
      for (const Vec3& point : points) {
        ASSERT_LE(dot(face.normal, point), face.offset + 1e-4) << trial;
      }
    }
  }
}

TEST(Shape, TheHullOfATurnedBoxHasSixFaces) {
  Random random(9);
  const DQuat rotation = random.rotation();
  std::vector<Vec3> points;
  for (const Vec3& corner : make_box_hull(Vec3(1, 2, 3)).vertices) {
    points.emplace_back(rotation * DVec3(corner) + DVec3(5, 0, 0));
  }
  const Shape shape = Shape::hull(points).value();
  EXPECT_EQ(shape.geometry().hull.faces.size(), 6U);
  EXPECT_NEAR(shape.volume(), 48, 1e-3);
  EXPECT_LT(distance(shape.center_of_mass(), Vec3(5, 0, 0)), 1e-5);
}

TEST(Shape, BadSizesAreRefused) {
  EXPECT_THAT(Shape::sphere(-1).error().message, HasSubstr("radius"));
  EXPECT_FALSE(Shape::sphere(std::numeric_limits<float>::quiet_NaN()));
  EXPECT_FALSE(Shape::box(Vec3(1, 0, 1)));
  EXPECT_FALSE(Shape::capsule(1, -1));
  const std::vector<Vec3> square{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}};
  EXPECT_THAT(Shape::hull(square).error().message, HasSubstr("flat"));
}

}  // namespace
}  // namespace apsis::physics
