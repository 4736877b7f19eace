#include "benchmarks/queries.h"

#include <algorithm>
#include <chrono>

#include "base/random.h"

namespace apsis::benchmarks {
namespace {

using physics::Shape;

constexpr int ray_count = 100'000;
constexpr int shape_cast_count = 20'000;

/// Hills of 708 by 708 cells of 1 m, which is 1,002,528 triangles. Casts are 100 m long, and start
/// from 12 to 30 m up in any direction below the level.
QueryWorkload on_hills(bool casts_shapes) {
  constexpr uint32_t cells = 708;
  constexpr double half = cells / 2.0;
  QueryWorkload workload{.casts_shapes = casts_shapes};
  for (uint32_t row = 0; row <= cells; ++row) {
    for (uint32_t column = 0; column <= cells; ++column) {
      const double x = column - half;
      const double z = row - half;
      workload.vertices.emplace_back(
          x, 8 * sine(x / 23) * cosine(z / 17) + sine(x / 3.1) * sine(z / 2.7), z);
      if (const uint32_t here = row * (cells + 1) + column; row < cells && column < cells) {
        workload.triangles.push_back({here, here + cells + 1, here + cells + 2});
        workload.triangles.push_back({here, here + cells + 2, here + 1});
      }
    }
  }
  Random random(1);
  workload.casts.resize(casts_shapes ? shape_cast_count : ray_count);
  for (QueryWorkload::Cast& cast : workload.casts) {
    cast = {{random.in_cube(1) * DVec3(half, 9, half) + DVec3(0, 21, 0), random.rotation()},
            random.direction() * 100.0};
    cast.path.y = -std::abs(cast.path.y);
  }
  return workload;
}

/// 10,000 bodies, turned at random in a cube of 100 m. Casts are 50 m long, from anywhere in it in
/// any direction.
QueryWorkload among_bodies(bool casts_shapes) {
  QueryWorkload workload{.casts_shapes = casts_shapes};
  Random random(2);
  workload.hull_points.resize(16);
  for (Vec3& point : workload.hull_points) {
    point = Vec3(random.direction() * 0.75);
  }
  workload.bodies.resize(10'000);
  for (Pose& pose : workload.bodies) {
    pose = {random.in_cube(50), random.rotation()};
  }
  workload.casts.resize(casts_shapes ? shape_cast_count : ray_count);
  for (QueryWorkload::Cast& cast : workload.casts) {
    cast = {{random.in_cube(50), random.rotation()}, random.direction() * 50.0};
  }
  return workload;
}

std::vector<Shape> plain_shapes() {
  constexpr float size = QueryWorkload::size;
  return {Shape::sphere(size).value(), Shape::capsule(size / 2, size).value(),
          Shape::box(Vec3(size)).value()};
}

void fill(physics::World& world, const QueryWorkload& workload) {
  const auto add = [&](const Shape& shape, const Pose& pose) {
    world.add_body({.motion = physics::Motion::fixed, .pose = pose, .shape = shape}).value();
  };
  if (!workload.triangles.empty()) {
    add(Shape::mesh({workload.vertices, workload.triangles}).value(), {});
  }
  if (!workload.bodies.empty()) {
    std::vector<Shape> shapes = plain_shapes();
    shapes.push_back(Shape::hull(workload.hull_points).value());
    for (size_t index = 0; index < workload.bodies.size(); ++index) {
      add(shapes[index % shapes.size()], workload.bodies[index]);
    }
  }
}

template <typename Work>
double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

std::span<const QueryBenchmark> query_suite() {
  static const std::vector<QueryBenchmark> all{
      {"rays_on_mesh", [] { return on_hills(false); }},
      {"shape_casts_on_mesh", [] { return on_hills(true); }},
      {"rays_on_bodies", [] { return among_bodies(false); }},
      {"shape_casts_on_bodies", [] { return among_bodies(true); }},
  };
  return all;
}

QueryMeasurement measure(const QueryWorkload& workload, int batches, Jobs& jobs) {
  physics::World world;
  QueryMeasurement result{.queries = workload.casts.size()};
  result.setup_ms = 1000 * seconds_of([&] {
                      fill(world, workload);
                      world.step(1.0 / 60, jobs);
                    });

  const std::vector<Shape> shapes = plain_shapes();
  std::vector<physics::Ray> rays;
  std::vector<physics::ShapeCast> casts;
  for (const auto& [start, path] : workload.casts) {
    if (workload.casts_shapes) {
      casts.push_back({shapes[casts.size() % shapes.size()], start, path});
    } else {
      rays.push_back({start.position, path});
    }
  }
  std::vector<std::optional<physics::Hit>> hits;
  std::vector<double> times(batches);
  for (double& time : times) {
    time = seconds_of([&] {
      APSIS_ASSERT(workload.casts_shapes ? world.cast(casts, hits, jobs)
                                         : world.cast(rays, hits, jobs));
    });
  }

  const auto count = static_cast<double>(result.queries);
  result.query_ns = 1e9 * std::ranges::min(times) / count;
  for (const std::optional<physics::Hit>& hit : hits) {
    result.hit_share += hit ? 1 / count : 0;
    result.mean_fraction += hit ? hit->fraction / count : 0;
  }
  result.mean_fraction /= result.hit_share;
  return result;
}

}  // namespace apsis::benchmarks
