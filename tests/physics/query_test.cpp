#include <gmock/gmock.h>

#include "physics/lab.h"
#include "physics/oracle.h"
#include "physics/samples.h"
#include "physics/state/body_setup.h"

namespace apsis::physics {
namespace {

class Queries : public Lab {
 protected:
  Queries() {
    for (int index = 0; index < 40; ++index) {
      bodies.push_back(add({.motion = index % 3 == 0 ? Motion::fixed : Motion::dynamic,
                            .pose = {random.in_cube(5), random.rotation()},
                            .shape = random_any_shape(random, index)}));
    }
  }

  double gap(BodyId body, const Geometry& probe, const Pose& pose, bool is_exact = false) const {
    const Shape& shape = world.shape(body);
    const Pose relative = principal_pose(shape, world.pose(body)).to_local(pose);
    const double far = length(relative.position) - shape.geometry().core_radius -
                       shape.geometry().radius - probe.core_radius - probe.radius - 1e-3;
    if (far > 0 && !is_exact) {
      return far;
    }
    return signed_distance(shape.geometry(), probe, relative);
  }

  /// A hit must touch its body, and the path before it must be clear of every body.
  void check(const std::optional<Hit>& hit, const Geometry& probe, const Pose& start,
             const DVec3& path) {
    const auto at = [&](double fraction) {
      return Pose{start.position + path * fraction, start.rotation};
    };
    if (hit) {
      ++hits;
      ASSERT_NEAR(gap(hit->body, probe, at(hit->fraction)), 0, 1e-4);
      ASSERT_NEAR(gap(hit->body, Geometry{}, {hit->point}), 0, 1e-4);
      // Another part of a concave shape may lie farther out along the normal.
      const double out = world.shape(hit->body).geometry().is_convex() ? 1 : 1e-4;
      ASSERT_NEAR(gap(hit->body, Geometry{}, {hit->point + DVec3(hit->normal) * out}, true), out,
                  out < 1 ? 2e-5 : 1e-3);
    }
    for (int sample = 0; sample < 25; ++sample) {
      for (const BodyId body : bodies) {
        ASSERT_GT(gap(body, probe, at((hit ? hit->fraction : 1) * sample / 25)), 0);
      }
    }
  }

  Random random{31};
  std::vector<BodyId> bodies;
  int hits = 0;
};
INSTANTIATE_TEST_SUITE_P(Labs, Queries, every_lab());

TEST_P(Queries, RaysStopAtTheFirstSurface) {
  for (int trial = 0; trial < 200; ++trial) {
    const DVec3 origin = frame.to_outer(random.direction() * 11.0);
    const DVec3 path = frame.to_outer(random.in_cube(4)) - origin;
    check(world.cast_ray(origin, path), Geometry{}, {origin}, path);
  }
  EXPECT_GT(hits, 30);
}

TEST_P(Queries, ShapesStopAtTheFirstSurface) {
  for (int trial = 0; trial < 27; ++trial) {
    const Shape shape = random_any_shape(random, trial, 0.7);
    const Pose start = frame.to_outer(Pose{random.direction() * 12.0, random.rotation()});
    const DVec3 path = frame.to_outer(random.in_cube(4)) - start.position;
    check(world.cast_shape(shape, start, path), shape.geometry(), principal_pose(shape, start),
          path);
  }
  EXPECT_GT(hits, 10);
}

TEST_P(Queries, FiltersAndInsidesAreSkipped) {
  const BodyId near = add({.pose = {DVec3(0, 50, 0)}, .shape = ball(1), .filter = {.layers = 2}});
  const BodyId far = add({.pose = {DVec3(0, 60, 0)}, .shape = box(1, 1, 1)});
  const auto seen = [&](double height, const QueryFilter& filter) {
    const DVec3 path = frame.rotation * DVec3(0, 50, 0);
    return world.cast_ray(frame.to_outer(DVec3(0, height, 0)), path, filter).value_or(Hit{}).body;
  };
  EXPECT_EQ(seen(40, {}), near);
  EXPECT_EQ(seen(40, {.layers = 1}), far);
  EXPECT_EQ(seen(40, {.ignore = near}), far);
  EXPECT_EQ(seen(50, {}), far);
  EXPECT_EQ(seen(60, {}), BodyId{});

  const BodyId sensor = add({.motion = Motion::fixed,
                             .pose = {DVec3(0, 45, 0)},
                             .shape = ball(1),
                             .filter = {.is_sensor = true}});
  EXPECT_EQ(seen(40, {}), near);
  EXPECT_EQ(seen(40, {.sees_sensors = true}), sensor);
}

TEST_P(Queries, ProbesFindWhatBruteForceDoes) {
  for (int trial = 0; trial < 20; ++trial) {
    const Shape shape = trial % 2 == 0 ? Shape() : random_shape(random, trial / 2 % 3);
    const Probe probe{shape, frame.to_outer(Pose{random.in_cube(7), random.rotation()}),
                      trial % 3 * 0.7};
    const Geometry geometry = shape ? shape.geometry() : Geometry{};
    std::vector<BodyId> expected;
    double least = 1e9;
    for (const BodyId body : bodies) {
      const double distance = gap(body, geometry, probe.pose, true);
      least = std::min(least, distance);
      if (distance <= probe.reach) {
        expected.push_back(body);
      }
    }
    std::vector<BodyId> found;
    std::ranges::transform(world.overlaps(probe).value(), std::back_inserter(found),
                           &Nearest::body);
    EXPECT_EQ(found, expected) << trial;

    const double endless = std::numeric_limits<double>::infinity();
    const Nearest nearest = world.closest({shape, probe.pose, endless})->value_or(Nearest{});
    ASSERT_NEAR(nearest.distance, least, 1e-4) << trial;
    EXPECT_LT(gap(nearest.body, Geometry{}, {nearest.point}), 1e-4) << trial;
    EXPECT_EQ(world.closest(probe)->has_value(), !expected.empty()) << trial;
  }
}

TEST_P(Queries, BatchesGiveTheAnswersOfSingleQueries) {
  std::vector<Ray> rays;
  std::vector<ShapeCast> casts;
  std::vector<Probe> probes;
  for (int index = 0; index < 500; ++index) {
    const Pose start = frame.to_outer(Pose{random.in_cube(7), random.rotation()});
    rays.push_back({start.position, random.in_cube(9)});
    casts.push_back({random_shape(random, index, 0.3), start, rays.back().path});
    probes.push_back({casts.back().shape, start, 0.5});
  }
  Jobs two(2);
  std::vector<std::optional<Hit>> ray_hits;
  std::vector<std::optional<Hit>> cast_hits;
  std::vector<std::optional<Nearest>> nearest;
  std::vector<std::vector<Nearest>> overlaps;
  ASSERT_TRUE(world.cast(rays, ray_hits, two) && world.cast(casts, cast_hits, two) &&
              world.closest(probes, nearest, two) && world.overlaps(probes, overlaps, two));
  const auto point_of = [](const auto& found) { return found ? found->point : DVec3(0); };
  for (size_t index = 0; index < rays.size(); ++index) {
    ASSERT_EQ(point_of(ray_hits[index]), point_of(*world.cast(rays[index])));
    ASSERT_EQ(point_of(cast_hits[index]), point_of(*world.cast(casts[index])));
    ASSERT_EQ(point_of(nearest[index]), point_of(*world.closest(probes[index])));
    ASSERT_EQ(overlaps[index].size(), world.overlaps(probes[index])->size());
  }
}

TEST_P(Queries, AHitNamesItsPartTriangleAndMaterial) {
  Surface floor = flat_surface(2, 4);
  floor.triangles[0] = {0, 0, 1};
  std::vector<uint8_t> choices(floor.triangles.size());
  choices[23] = 1;
  const std::array palette{Material{.friction = 0.1F}, Material{.friction = 0.2F}};
  const std::array parts{
      Part{ball(1), {Vec3(-9, 0, 0)}},
      Part{box(1, 1, 1), {Vec3(9, 0, 0)}, Material{.friction = 0.3F}},
      Part{Shape::mesh({floor.vertices, floor.triangles, palette, choices}).value()}};
  add_fixed(Shape::compound(parts).value(), {DVec3(0, 50, 0)}, {.friction = 0.4F});
  const auto expect = [&](double x, double z, uint32_t part, uint32_t triangle, float friction) {
    const DVec3 above = frame.to_outer(DVec3(x, 52, z));
    const DVec3 down(outer(Vec3(0, -3, 0)));
    for (const SurfacePoint& found : std::initializer_list<SurfacePoint>{
             world.cast_ray(above, down).value_or(Hit{}),
             world.cast_shape(ball(0.1F), {above}, down).value_or(Hit{}),
             world.closest({{}, {above}, 3})->value_or(Nearest{})}) {
      EXPECT_EQ(std::tuple(found.part, found.triangle, found.material.friction),
                std::tuple(part, triangle, friction));
    }
  };
  expect(-9, 0, 0, no_index, 0.4F);
  expect(9, 0, 1, no_index, 0.3F);
  expect(1.7, 0.3, 2, 23, 0.2F);
  expect(1.3, 0.7, 2, 22, 0.1F);
}

TEST_P(Queries, NoRaySlipsBetweenTriangles) {
  const Surface hills = Surface().add_sheet(
      20, [&](double u, double v) { return DVec3(u * 9, 50, v * 9) + random.in_cube(0.1); });
  const BodyId ground = add_fixed(hills.shape(), {});
  for (const Vec3& vertex : hills.vertices) {
    if (std::max(std::abs(vertex.x), std::abs(vertex.z)) < 8.5F) {
      const DVec3 origin = frame.to_outer(DVec3(0, 70, 0));
      const auto hit = world.cast_ray(origin, (frame.to_outer(DVec3(vertex)) - origin) * 2.0);
      ASSERT_EQ(hit.value_or(Hit{}).body, ground);
      ASSERT_NEAR(hit.value_or(Hit{}).fraction, 0.5, 1e-6);
    }
  }
}

TEST_P(Queries, BadArgumentsAreErrors) {
  using testing::HasSubstr;
  const DVec3 bad(std::numeric_limits<double>::quiet_NaN());
  EXPECT_THAT(world.cast(Ray{bad}).error().message, HasSubstr("must be finite"));
  EXPECT_THAT(world.cast(ShapeCast{ball(1), {DVec3(0), DQuat(0, 0, 0, 0)}}).error().message,
              HasSubstr("rotation"));
  EXPECT_THAT(world.closest({.reach = -1}).error().message, HasSubstr("reach"));
  EXPECT_THAT(world.overlaps({.pose = {bad}}).error().message, HasSubstr("pose"));
  std::vector<std::optional<Hit>> found;
  EXPECT_THAT(world.cast(std::array{Ray{}, Ray{.path = bad}}, found, jobs).error().message,
              HasSubstr("query 1 of the batch"));
  EXPECT_TRUE(world.cast(std::span<const Ray>(), found, jobs));
}

}  // namespace
}  // namespace apsis::physics
