// The world's queries: from the broad phase's trees to casts against single shapes.

#include "physics/queries/casts.h"
#include "physics/state/body_setup.h"
#include "physics/state/state.h"
#include "physics/world.h"

namespace apsis::physics {
namespace {

bool sees(const QueryFilter& query, const Filter& body) {
  return (body.layers & query.layers) != 0 &&
         (query.as_layers == 0 || (body.collides_with & query.as_layers) != 0);
}

/// `cast(geometry, pose)` tries one body, given its principal frame.
template <typename Cast>
std::optional<Hit> first_hit(const State& state, const BoxSweep& sweep, const QueryFilter& filter,
                             const Cast& cast) {
  std::optional<Hit> first;
  const auto limit = [&] { return first ? static_cast<float>(first->fraction) + 1e-6F : 1; };
  const auto try_body = [&](uint32_t body) {
    const BodyId id = state.body_ids.at(body);
    if (sees(filter, state.broadphase.filter(body)) && id != filter.ignore) {
      const Pose pose = state.bodies[body].pose();
      const std::optional<LocalHit> hit = cast(state.shapes[body].geometry(), pose);
      if (hit &&
          (!first || std::pair(hit->fraction, id) < std::pair(first->fraction, first->body))) {
        first = {id, hit->fraction, pose.to_outer(hit->point), Vec3(pose.rotation * hit->normal)};
      }
    }
    return limit();
  };
  for (const Tree& tree : state.broadphase.trees()) {
    tree.cast(sweep, limit(), try_body);
  }
  return first;
}

}  // namespace

std::optional<Hit> World::cast_ray(const DVec3& origin, const DVec3& path,
                                   const QueryFilter& filter) const {
  APSIS_ASSERT(is_finite(origin) && is_finite(path));
  return first_hit(*state_, {Vec3(origin), Vec3(path), Vec3(0)}, filter,
                   [&](const Geometry& target, const Pose& pose) {
                     return cast_ray_at(target, pose.to_local(origin),
                                        conjugate(pose.rotation) * path);
                   });
}

std::optional<Hit> World::cast_shape(const Shape& shape, const Pose& start, const DVec3& path,
                                     const QueryFilter& filter) const {
  APSIS_ASSERT(is_valid(start) && is_finite(path));
  if (!shape) {
    return std::nullopt;
  }
  const Geometry& moving = shape.geometry();
  const Pose principal = principal_pose(shape, start);
  const Vec3 extents =
      turned_extents(Quat(principal.rotation), moving.half_extents) + moving.radius;
  return first_hit(*state_, {Vec3(principal.position), Vec3(path), extents}, filter,
                   [&](const Geometry& target, const Pose& pose) {
                     return cast_shape_at(target, moving, pose.to_local(principal),
                                          conjugate(pose.rotation) * path);
                   });
}

}  // namespace apsis::physics
