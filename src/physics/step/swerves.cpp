#include "physics/step/swerves.h"

#include "physics/queries/casts.h"
#include "physics/state/graph.h"
#include "physics/step/boxes.h"

namespace apsis::physics {
namespace {

struct Stop {
  uint32_t body;
  DVec3 center;
};

/// A lighter body gives way, and is itself stopped if need be.
bool can_stop(const State& state, uint32_t other, uint32_t body) {
  const Filter own = state.broadphase.filter(body);
  const Filter theirs = state.broadphase.filter(other);
  if (own.is_sensor || theirs.is_sensor || (own.layers & theirs.collides_with) == 0 ||
      (theirs.layers & own.collides_with) == 0 ||
      state.bodies[state.carriers[other]].root_inverse_mass >
          state.bodies[body].root_inverse_mass) {
    return false;
  }
  return !joint_disables(state, body, other);
}

std::optional<DVec3> first_stop(const State& state, uint32_t body, std::vector<uint32_t>& near) {
  const Body& record = state.bodies[body];
  near.clear();
  for (const Tree& tree : state.broadphase.trees()) {
    tree.find_overlaps(Bounds::around(record.center, Vec3(0)).swept(-state.paces[body].shift),
                       near);
  }
  std::optional<DVec3> stop;
  std::pair earliest(2.0, no_index);
  for (const uint32_t other : near) {
    if (other == body) {
      continue;
    }
    const Pose pose = state.bodies[other].pose();
    const DVec3 path =
        conjugate(pose.rotation) * DVec3(state.paces[body].shift - state.paces[other].shift);
    const auto hit =
        cast_ray_at(state.shapes[other].geometry(), pose.to_local(record.center) - path, path);
    if (hit && std::pair(hit->fraction, other) < earliest && can_stop(state, other, body)) {
      earliest = {hit->fraction, other};
      stop = pose.to_outer(hit->point + hit->normal * (0.9 * record.inner_radius));
    }
  }
  return stop;
}

}  // namespace

void stop_swerved_bodies(State& state, std::span<const uint32_t> swerved, Jobs& jobs) {
  const auto find_stops = [&](size_t begin, size_t end, std::vector<Stop>& stops) {
    std::vector<uint32_t> near;
    for (const uint32_t body : swerved.subspan(begin, end - begin)) {
      // The centre of a hollow shape may rightly pass through things.
      const Shape& shape = state.shapes[body];
      if (shape && shape.geometry().is_convex()) {
        if (const std::optional<DVec3> center = first_stop(state, body, near)) {
          stops.push_back({body, *center});
        }
      }
    }
  };
  for (const auto& [body, center] : jobs.collect<Stop>(swerved.size(), 32, find_stops)) {
    state.paces[body].shift += Vec3(center - state.bodies[body].center);
    state.leeways[body] = 0;
    state.bodies[body].center = center;
    update_box(state, body);
  }
}

}  // namespace apsis::physics
