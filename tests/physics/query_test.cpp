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
                            .shape = random_shape(random, index)}));
    }
  }

  double gap(BodyId body, const Geometry& probe, const Pose& pose) const {
    const Shape& shape = world.shape(body);
    const Pose relative = principal_pose(shape, world.pose(body)).to_local(pose);
    const double far = length(relative.position) - 3;
    return far > 0 ? far : signed_distance(shape.geometry(), probe, relative);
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
      ASSERT_NEAR(gap(hit->body, Geometry{}, {hit->point + DVec3(hit->normal)}), 1, 1e-3);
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
  for (int trial = 0; trial < 24; ++trial) {
    const Shape shape = random_shape(random, trial, 0.7);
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
}

}  // namespace
}  // namespace apsis::physics
