// The world's queries: their checks, and their batches.

#include "physics/queries/batch_order.h"
#include "physics/queries/searches.h"
#include "physics/state/body_setup.h"
#include "physics/world.h"

namespace apsis::physics {
namespace {

/// In metres. The trees' floats could not hold the squares of much larger numbers.
constexpr double farthest = 1e18;

bool is_in_range(const DVec3& vector) {
  return all(lessThanEqual(abs(vector), DVec3(farthest)));
}

bool is_in_range(const Pose& pose) {
  return is_valid(pose) && is_in_range(pose.position);
}

// Each gives what is wrong with a query, or null.

const char* fault_of(const Ray& ray) {
  return is_in_range(ray.origin) && is_in_range(ray.path)
             ? nullptr
             : "a ray's origin and path must be finite, and within 1e18 m";
}

const char* fault_of(const ShapeCast& cast) {
  return is_in_range(cast.start) && is_in_range(cast.path)
             ? nullptr
             : "a cast's start and path must be finite and within 1e18 m, with a rotation that is "
               "not zero";
}

const char* fault_of(const Probe& probe) {
  if (!is_in_range(probe.pose)) {
    return "a probe's pose must be finite and within 1e18 m, with a rotation that is not zero";
  }
  return probe.reach >= 0 ? nullptr : "a probe's reach must be 0 or more";
}

Vec3 place_of(const Ray& ray) {
  return Vec3(ray.origin + ray.path / 4.0);
}

Vec3 place_of(const ShapeCast& cast) {
  return Vec3(cast.start.position + cast.path / 4.0);
}

Vec3 place_of(const Probe& probe) {
  return Vec3(probe.pose.position);
}

template <typename Query, typename Search>
auto answer(const Query& query, const Search& search) -> Result<decltype(search())> {
  if (const char* const fault = fault_of(query)) {
    return failure("{}", fault);
  }
  return search();
}

template <typename Query, typename Answer, typename Search>
Result<> answer_all(std::span<const Query> queries, std::vector<Answer>& answers, Jobs& jobs,
                    const Search& search) {
  constexpr size_t queries_per_run = 128;
  constexpr size_t fetched_ahead = 4;
  std::vector<Vec3> places(queries.size());
  for (size_t index = 0; index < queries.size(); ++index) {
    if (const char* const fault = fault_of(queries[index])) {
      return failure("query {} of the batch: {}", index, fault);
    }
    places[index] = place_of(queries[index]);
  }
  const std::vector<uint32_t> order = batch_order(places);
  answers.resize(queries.size());
  jobs.for_ranges(order.size(), queries_per_run, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) {
      const uint32_t later = order[std::min(index + fetched_ahead, end - 1)];
      __builtin_prefetch(&queries[later]);
      __builtin_prefetch(&queries[later] + 1);
      __builtin_prefetch(&answers[later], 1);
      __builtin_prefetch(&answers[later] + 1, 1);
      answers[order[index]] = search(queries[order[index]]);
    }
  });
  return {};
}

}  // namespace

Result<std::optional<Hit>> World::cast(const Ray& ray, const QueryFilter& filter) const {
  return answer(ray, [&] { return first_hit(*state_, ray, filter); });
}

Result<std::optional<Hit>> World::cast(const ShapeCast& cast, const QueryFilter& filter) const {
  return answer(cast, [&] { return first_hit(*state_, cast, filter); });
}

Result<std::optional<Nearest>> World::closest(const Probe& probe, const QueryFilter& filter) const {
  return answer(probe, [&] { return nearest_body(*state_, probe, filter); });
}

Result<std::vector<Nearest>> World::overlaps(const Probe& probe, const QueryFilter& filter) const {
  return answer(probe, [&] { return bodies_in_reach(*state_, probe, filter); });
}

Result<> World::cast(std::span<const Ray> rays, std::vector<std::optional<Hit>>& hits, Jobs& jobs,
                     const QueryFilter& filter) const {
  return answer_all(rays, hits, jobs,
                    [&](const Ray& ray) { return first_hit(*state_, ray, filter); });
}

Result<> World::cast(std::span<const ShapeCast> casts, std::vector<std::optional<Hit>>& hits,
                     Jobs& jobs, const QueryFilter& filter) const {
  return answer_all(casts, hits, jobs,
                    [&](const ShapeCast& cast) { return first_hit(*state_, cast, filter); });
}

Result<> World::closest(std::span<const Probe> probes, std::vector<std::optional<Nearest>>& found,
                        Jobs& jobs, const QueryFilter& filter) const {
  return answer_all(probes, found, jobs,
                    [&](const Probe& probe) { return nearest_body(*state_, probe, filter); });
}

Result<> World::overlaps(std::span<const Probe> probes, std::vector<std::vector<Nearest>>& found,
                         Jobs& jobs, const QueryFilter& filter) const {
  return answer_all(probes, found, jobs,
                    [&](const Probe& probe) { return bodies_in_reach(*state_, probe, filter); });
}

std::optional<Hit> World::cast_ray(const DVec3& origin, const DVec3& path,
                                   const QueryFilter& filter) const {
  const Ray ray{origin, path};
  APSIS_ASSERT(fault_of(ray) == nullptr);
  return first_hit(*state_, ray, filter);
}

std::optional<Hit> World::cast_shape(const Shape& shape, const Pose& start, const DVec3& path,
                                     const QueryFilter& filter) const {
  const ShapeCast cast{shape, start, path};
  APSIS_ASSERT(fault_of(cast) == nullptr);
  return first_hit(*state_, cast, filter);
}

}  // namespace apsis::physics
