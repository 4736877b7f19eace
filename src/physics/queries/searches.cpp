#include "physics/queries/searches.h"

#include <algorithm>

#include "physics/queries/pieces.h"
#include "physics/state/body_setup.h"
#include "physics/state/prefetch.h"
#include "physics/state/state.h"

namespace apsis::physics {
namespace {

bool sees(const State& state, const QueryFilter& query, uint32_t body) {
  const Filter filter = state.broadphase.filter(body);
  return (filter.layers & query.layers) != 0 &&
         (query.as_layers == 0 || (filter.collides_with & query.as_layers) != 0) &&
         (query.sees_sensors || !filter.is_sensor) &&
         (body != query.ignore.index || state.body_ids.at(body) != query.ignore);
}

/// `Found` is a `Hit` or a `Nearest`.
template <typename Found>
Found found_on(const State& state, uint32_t body, const Pose& pose, const LocalHit& hit) {
  return {{state.body_ids.at(body), pose.to_outer(hit.point), Vec3(pose.rotation * hit.normal),
           hit.part, hit.triangle,
           hit.material != nullptr ? *hit.material : state.traits[body].material},
          hit.fraction};
}

/// `walk(tree, limit, visit)` searches a tree. `query(geometry, pose, limit)` tries one body, given
/// its principal frame.
template <typename Found, typename Walk, typename Query>
std::optional<Found> best_of(const State& state, const QueryFilter& filter, double limit,
                             const Walk& walk, const Query& query) {
  BestHit best{limit};
  uint32_t best_body = no_index;
  Pose best_pose;
  const auto try_body = [&](uint32_t body) {
    const Pose pose = state.bodies[body].pose();
    if (sees(state, filter, body)) {
      // The slack lets ties through, for the index to decide.
      const auto hit =
          query(state.shapes[body].geometry(), pose, std::min(best.limit + 1e-9, limit));
      if (hit && std::pair(hit->fraction, body) < std::pair(best.limit, best_body)) {
        best = {hit->fraction, hit};
        best_body = body;
        best_pose = pose;
      }
    }
    return best.loose_limit();
  };
  for (const Tree& tree : state.broadphase.trees()) {
    walk(tree, best.loose_limit(), try_body);
  }
  if (!best.hit) {
    return std::nullopt;
  }
  return found_on<Found>(state, best_body, best_pose, *best.hit);
}

/// Walks a tree along a path, and skips bodies whose bounding spheres are off it. What is cast lies
/// within `radius` of `origin`.
auto along(const State& state, const BoxSweep& sweep, const DVec3& origin, const DVec3& path,
           double radius) {
  const DVec3 direction = direction_or(path, DVec3(0));
  return [&, direction, radius](const Tree& tree, float limit, const auto& visit) {
    const auto visit_if_near = [&](uint32_t body) {
      const Geometry& geometry = state.shapes[body].geometry();
      const double reach = 1.0001 * (radius + geometry.core_radius + geometry.radius) + 1e-5;
      if (length_squared(cross(state.bodies[body].center - origin, direction)) <= reach * reach) {
        limit = visit(body);
      }
      return limit;
    };
    tree.cast(sweep, limit, visit_if_near, [&](uint32_t body) {
      prefetch(state.bodies[body].center);
      prefetch(state.shapes[body]);
      prefetch(state.broadphase.bounds(body));
      prefetch(state.traits[body].material);
    });
  };
}

/// A query's own shape in its principal frame; a point if it has none.
struct Placed {
  Placed(const Shape& shape, const Pose& given)
      : geometry(shape ? shape.geometry() : point()),
        pose(principal_pose(shape, given)),
        bounds(bounds_of(geometry, pose)) {}

  static const Geometry& point() {
    static const Geometry geometry;
    return geometry;
  }

  const Geometry& geometry;
  Pose pose;
  Bounds bounds;
};

}  // namespace

std::optional<Hit> first_hit(const State& state, const Ray& ray, const QueryFilter& filter) {
  return best_of<Hit>(
      state, filter, 1,
      along(state, {Vec3(ray.origin), Vec3(ray.path), Vec3(0)}, ray.origin, ray.path, 0),
      [&](const Geometry& target, const Pose& pose, double limit) {
        return cast_ray_at(target, pose.to_local(ray.origin), conjugate(pose.rotation) * ray.path,
                           limit);
      });
}

std::optional<Hit> first_hit(const State& state, const ShapeCast& cast, const QueryFilter& filter) {
  if (!cast.shape) {
    return std::nullopt;
  }
  const Placed moving(cast.shape, cast.start);
  return best_of<Hit>(state, filter, 1,
                      along(state, sweep_of(moving.bounds, cast.path), moving.pose.position,
                            cast.path, moving.geometry.core_radius + moving.geometry.radius),
                      [&](const Geometry& target, const Pose& pose, double limit) {
                        return cast_shape_at(target, moving.geometry, pose.to_local(moving.pose),
                                             conjugate(pose.rotation) * cast.path, limit);
                      });
}

std::optional<Nearest> nearest_body(const State& state, const Probe& probe,
                                    const QueryFilter& filter) {
  const Placed own(probe.shape, probe.pose);
  return best_of<Nearest>(
      state, filter, probe.reach,
      [&](const Tree& tree, float reach, const auto& visit) {
        tree.visit_nearest(own.bounds, reach, visit);
      },
      [&](const Geometry& target, const Pose& pose, double reach) {
        return nearest_on(target, own.geometry, pose.to_local(own.pose), reach);
      });
}

std::vector<Nearest> bodies_in_reach(const State& state, const Probe& probe,
                                     const QueryFilter& filter) {
  const Placed own(probe.shape, probe.pose);
  std::vector<uint32_t> near;
  for (const Tree& tree : state.broadphase.trees()) {
    tree.find_overlaps(own.bounds.grown(BestHit{probe.reach}.loose_limit()), near);
  }
  std::ranges::sort(near);
  std::vector<Nearest> found;
  for (const uint32_t body : near) {
    if (sees(state, filter, body)) {
      const Pose pose = state.bodies[body].pose();
      if (const auto hit = nearest_on(state.shapes[body].geometry(), own.geometry,
                                      pose.to_local(own.pose), probe.reach)) {
        found.push_back(found_on<Nearest>(state, body, pose, *hit));
      }
    }
  }
  return found;
}

}  // namespace apsis::physics
