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

/// The two must have the same mass, about the same centre and axes.
void expect_same_mass(const Shape& one, const Shape& other) {
  const auto inertia = [](const Geometry& geometry, const Vec3& axis) {
    const Vec3 local = conjugate(geometry.principal.rotation) * axis;
    return dot(local * local, geometry.unit_inertia);
  };
  EXPECT_NEAR(one.volume() / other.volume(), 1, 1e-4);
  EXPECT_LT(distance(one.center_of_mass(), other.center_of_mass()), 1e-4);
  Random random(1);
  for (int trial = 0; trial < 8; ++trial) {
    const Vec3 axis(random.direction());
    EXPECT_NEAR(inertia(one.geometry(), axis) / inertia(other.geometry(), axis), 1, 1e-4);
  }
}

TEST(Shape, CompoundsAndClosedMeshesHaveTheMassOfTheSolid) {
  const Shape solid = Shape::box(Vec3(1, 2, 3))->placed({Vec3(5, 0, 0)});
  expect_same_mass(Surface().add_box(DVec3(1, 2, 3), 4, DVec3(5, 0, 0)).shape(), solid);
  const std::array inner{Part{*Shape::box(Vec3(1, 0.5F, 3)), {Vec3(0, 1.5F, 0)}}};
  const std::array parts{Part{*Shape::compound(inner), {Vec3(5, 0, 0)}},
                         Part{*Shape::box(Vec3(1.5F, 1, 3)),
                              to_floats({DVec3(5, -0.5, 0), rotation_by(DVec3(0, 0, pi / 2))})}};
  expect_same_mass(Shape::compound(parts).value(), solid);
}

TEST(Shape, AnOpenMeshIsASheetAndHoldsNothing) {
  expect_same_mass(flat_surface(3, 5).shape(), Shape::box(Vec3(3, 0.005F, 3)).value());
  Surface crate = Surface().add_box(DVec3(1), 2);
  EXPECT_TRUE(crate.shape().contains(Vec3(0.5F)));
  EXPECT_FALSE(crate.shape().contains(Vec3(0, 1.01F, 0)));
  crate.triangles.pop_back();
  EXPECT_FALSE(crate.shape().contains(Vec3(0.5F)));
}

TEST(Shape, ScalingMovesEveryPoint) {
  Random random(17);
  int stretched = 0;
  for (int trial = 0; trial < 4 * all_sample_kinds; ++trial) {
    const LocalPose pose = to_floats({random.in_cube(0.3), random.rotation()});
    const Shape shape = random_any_shape(random, trial).placed(trial % 4 < 2 ? pose : LocalPose{});
    const Vec3 factors = trial % 2 == 0 ? Vec3(2.5F) : Vec3(2, 0.5F, 3);
    const Result<Shape> scaled = shape.scaled(factors);
    if (!scaled) {
      ASSERT_TRUE(trial % 2 == 1 &&
                  (shape.geometry().is_curved || shape.geometry().mesh->is_grid()));
      continue;
    }
    stretched += trial % 2;
    for (int sample = 0; sample < 300; ++sample) {
      const Vec3 point(random.in_cube(1.2));
      ASSERT_EQ(scaled->contains(point * factors), shape.contains(point)) << trial;
    }
  }
  EXPECT_GE(stretched, 8);
  const auto slope = [](double x, double z) { return x + z * z; };
  expect_same_mass(field_of(5, 1, slope).scaled(Vec3(2, 3, 2)).value(),
                   field_of(5, 2, [&](double x, double z) { return 3 * slope(x / 2, z / 2); }));
  expect_same_mass(*Shape::cylinder(1, 1)->scaled(Vec3(2, 3, 2)), *Shape::cylinder(2, 3));
}

TEST(Shape, DegenerateTrianglesAreDropped) {
  const std::vector<Vec3> vertices{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {7, 0, 0}};
  std::vector<IndexedTriangle> triangles{{0, 0, 1}, {0, 1, 3}, {2, 2, 2}};
  EXPECT_THAT(Shape::mesh({vertices, triangles}).error().message, HasSubstr("has an area"));
  triangles.push_back({0, 1, 2});
  std::vector<uint32_t> kept;
  const Shape shape = Shape::mesh({vertices, triangles}).value();
  const TriangleMesh& mesh = *shape.geometry().mesh;
  mesh.for_each([&](uint32_t index, const Triangle&) { kept.push_back(index); });
  EXPECT_EQ(kept, std::vector<uint32_t>{3});
}

TEST(Shape, BadPartsAreRefusedByNumber) {
  const auto message = [](const Result<Shape>& shape) {
    return shape ? "" : shape.error().message;
  };
  const float nan = std::numeric_limits<float>::quiet_NaN();
  Surface floor = flat_surface(1, 1);
  const std::array palette{Material{}, Material{.friction = -1}};
  const auto painted = [&](const std::vector<uint8_t>& choices) {
    return message(Shape::mesh({floor.vertices, floor.triangles, palette, choices}));
  };
  EXPECT_THAT(painted({0}), HasSubstr("2 in all, not 1"));
  EXPECT_THAT(painted({0, 2}), HasSubstr("triangle 1 uses material 2"));
  EXPECT_THAT(painted({0, 1}), HasSubstr("material 1: friction"));
  floor.vertices[2].y = nan;
  EXPECT_THAT(painted({}), HasSubstr("not at [-1, nan, 1]"));
  floor.triangles[1][2] = 4;
  EXPECT_THAT(painted({}), HasSubstr("triangle 1 uses vertex 4"));

  EXPECT_THAT(message(Shape::heightfield({std::vector<float>(5), 2})), HasSubstr("whole rows"));
  EXPECT_THAT(message(Shape::heightfield({std::vector<float>(4, nan), 2})), HasSubstr("not nan"));
  EXPECT_THAT(message(Shape::compound({})), HasSubstr("at least one part"));
  const Shape ball = Shape::sphere(1).value();
  EXPECT_THAT(message(Shape::compound(std::array{Part{ball}, Part{}})), HasSubstr("part 1"));
  EXPECT_THAT(message(Shape::compound(std::array{Part{ball, {Vec3(nan)}}})), HasSubstr("part 0"));
  EXPECT_THAT(message(ball.scaled(Vec3(1, 2, 1))), HasSubstr("scaled alike"));
  EXPECT_THAT(message(ball.scaled(Vec3(-1))), HasSubstr("more than 0"));
}

TEST(Shape, TheHashTellsMeshesAndMaterialsApart) {
  Surface floor = flat_surface(1, 4);
  const uint64_t plain = floor.shape().hash();
  EXPECT_EQ(floor.shape().hash(), plain);
  const std::vector<uint8_t> choices(floor.triangles.size());
  EXPECT_NE(Shape::mesh({floor.vertices, floor.triangles, std::array{Material{}}, choices})->hash(),
            plain);
  const Shape ball = Shape::sphere(1).value();
  EXPECT_NE(Shape::compound(std::array{Part{ball}})->hash(),
            Shape::compound(std::array{Part{ball, {}, Material{}}})->hash());
}

}  // namespace
}  // namespace apsis::physics
