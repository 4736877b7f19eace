#include "space/site_choice.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "space/lock.h"

namespace apsis::space {
namespace {

using Definitions = std::span<const physics::BodyDefinition>;

/// A scene within this many metres and m/s of its frame is simulated in that frame as it stands.
constexpr double near = 1e4;
constexpr double slow = 100;

/// A speed below this many m/s is the rounding left by subtracting two equal velocities.
constexpr double still = 1e-9;

/// The entities that need precision most: the dynamic ones, or else the solid ones, or else all.
std::vector<Entity> find_subjects(std::span<const Entity> order, Definitions bodies) {
  const auto need = [&](Entity entity) {
    const physics::BodyDefinition& body = bodies[entity.index];
    return body.motion == physics::Motion::dynamic ? 2 : static_cast<int>(bool{body.shape});
  };
  const int greatest = need(std::ranges::max(order, {}, need));
  std::vector<Entity> subjects;
  std::ranges::copy_if(order, std::back_inserter(subjects),
                       [&](Entity entity) { return need(entity) == greatest; });
  return subjects;
}

/// The entity that most of `subjects` are written in.
Entity find_home(const Site& site, std::span<const Entity> subjects) {
  std::map<Entity, size_t> counts;
  for (const Entity entity : subjects) {
    ++counts[site[entity].above];
  }
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

/// The spin of `entity` against the root, in its own axes.
DVec3 own_spin(const Site& site, Entity entity) {
  if (!entity) {
    return DVec3(0);
  }
  const Kinematics& written = site.path(entity).written;
  return conjugate(written.pose.rotation) *
         (written.angular_velocity + own_spin(site, site[entity].above));
}

/// Places everything for a site that has the axes of `home`, and this origin and velocity against
/// the origin of `home`. It works outwards from there, so nothing near passes through anything far.
void place_all(Site& site, std::span<const Entity> order, Entity home, const DVec3& origin,
               const DVec3& velocity) {
  // The site as seen from `home` and from each entity above it, up to the root.
  std::map<Entity, Kinematics> seen_from;
  Kinematics seen{{origin}, velocity - cross(own_spin(site, home), origin)};
  for (Entity frame = home;; frame = site[frame].above) {
    seen.angular_velocity = -own_spin(site, frame);
    seen_from[frame] = seen;
    if (!frame) {
      break;
    }
    seen = site.path(frame).written.to_outer(seen);
  }
  site.in_root = seen;

  for (const Entity entity : order) {
    Path& path = site.path(entity);
    const Entity above = site[entity].above;
    if (seen_from.contains(entity)) {
      path.start = seen_from[entity].to_local({.center = path.written.center});
    } else if (seen_from.contains(above)) {
      path.start = seen_from[above].to_local(path.written);
    } else {
      path.start = site.path(above).start.to_outer(path.written);
    }
    if (length(path.start.velocity) < still) {
      path.start.velocity = DVec3(0);
    }
  }
}

/// Along each axis; unlike a mean, it ignores a few strays.
DVec3 median(std::span<const Entity> subjects, FunctionRef<DVec3(Entity)> measure) {
  DVec3 result;
  std::vector<double> values(subjects.size());
  for (int axis = 0; axis < 3; ++axis) {
    // Adding zero turns -0 into 0, so that it cannot matter which of two equals is picked.
    std::ranges::transform(subjects, values.begin(),
                           [&](Entity entity) { return measure(entity)[axis] + 0.0; });
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    result[axis] = *middle;
  }
  return result;
}

/// That of the ground which bodies moving at `typical` are likeliest to lie on: one that keeps pace
/// with them, then one at rest in their frame, then the largest.
DVec3 ground_velocity(const Site& site, std::span<const Entity> order, Definitions bodies,
                      const DVec3& typical) {
  DVec3 chosen = length(typical) > slow ? typical : DVec3(0);
  std::optional<std::tuple<bool, bool, float>> best;
  for (const Entity entity : order) {
    const physics::BodyDefinition& body = bodies[entity.index];
    if (body.motion == physics::Motion::dynamic || !body.shape) {
      continue;
    }
    // What a spinning frame carries goes round, and so moves on average as the frame does.
    Entity hub = entity;
    while (site[hub].above && own_spin(site, site[hub].above) != DVec3(0)) {
      hub = site[hub].above;
    }
    const DVec3& velocity = site.path(hub).start.velocity;
    const std::tuple merit(distance(site.path(entity).start.velocity, typical) <= slow,
                           velocity == DVec3(0), body.shape.volume());
    if (!best || merit > *best) {
      best = merit;
      chosen = velocity;
    }
  }
  return chosen;
}

}  // namespace

void choose_site(Site& site, std::span<const Entity> order, Definitions bodies) {
  if (order.empty()) {
    return;
  }
  const std::vector<Entity> subjects = find_subjects(order, bodies);
  const Entity home = find_home(site, subjects);
  place_all(site, order, home, DVec3(0), DVec3(0));

  const DVec3 middle =
      median(subjects, [&](Entity one) { return site.path(one).start.pose.position; });
  const DVec3 typical = median(subjects, [&](Entity one) { return site.path(one).start.velocity; });
  const DVec3 velocity = ground_velocity(site, order, bodies, typical);
  // Locks hold a body still in the site, so the site must not move along them.
  const bool is_locked = std::ranges::any_of(subjects, [&](Entity one) {
    return site[one].above == home && forbids(bodies[one.index].locks, velocity);
  });
  place_all(site, order, home, length(middle) > near ? middle : DVec3(0),
            is_locked ? DVec3(0) : velocity);
}

}  // namespace apsis::space
