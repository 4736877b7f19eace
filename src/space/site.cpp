#include "space/site.h"

#include <bit>
#include <optional>

#include "space/lock.h"

namespace apsis::space {
namespace {

/// `entity` as seen from `ancestor`, if only what is written lies between them.
std::optional<Kinematics> written_in(const Site& site, Entity ancestor, Entity entity) {
  Kinematics seen{.center = entity ? DVec3(site[entity].center) : DVec3(0)};
  for (; entity != ancestor; entity = site[entity].above) {
    if (!entity || site[entity].drive == Drive::dynamic) {
      return std::nullopt;
    }
    seen = site.path(entity).written.after(site.time()).to_outer(seen);
  }
  return seen;
}

}  // namespace

bool Site::is_at_rest(Entity entity) const {
  return placements[entity.index].drive == Drive::steady &&
         path(entity).start.velocity == DVec3(0) && !path(entity).start.is_turning();
}

Entity Site::entity_of(physics::BodyId body) const {
  return std::bit_cast<Entity>(physics.tag(body));
}

Kinematics Site::kinematics_at(Entity entity, double seconds) const {
  const Placement& placement = placements[entity.index];
  switch (placement.drive) {
    case Drive::steady:
      return path(entity).start.after(seconds);
    case Drive::carried:
      return kinematics_at(placement.above, seconds).to_outer(path(entity).written.after(seconds));
    case Drive::dynamic:
      break;
  }
  const physics::BodyId body = placement.body;
  if (!body) {
    return {};  // Only while a scene with problems is being checked.
  }
  Kinematics now{physics.pose(body), DVec3(physics.velocity(body)),
                 DVec3(physics.angular_velocity(body)), DVec3(placement.center)};
  if (placement.whole_mass > 0) {
    now.velocity += cross(now.angular_velocity, now.outer_center() - physics.center_of_mass(body));
  }
  return now;
}

Kinematics Site::frame(Entity entity) const {
  return entity ? kinematics(entity) : in_root.after(time()).to_local({});
}

Kinematics Site::seen_from(Entity viewer, Entity entity) const {
  if (!viewer) {
    const std::optional<Kinematics> written = written_in(*this, {}, entity);
    return written ? *written : in_root.after(time()).to_outer(kinematics(entity));
  }
  // Two things in one frame meet there, in case that frame is far from the site.
  for (Entity common = viewer; common; common = placements[common.index].above) {
    const std::optional<Kinematics> eye = written_in(*this, common, viewer);
    const std::optional<Kinematics> seen = eye ? written_in(*this, common, entity) : std::nullopt;
    if (eye && seen) {
      return eye->to_local(*seen);
    }
  }
  return kinematics(viewer).to_local(kinematics(entity));
}

Entity Site::dynamic_carrier(Entity entity) const {
  while (placements[entity.index].drive == Drive::carried) {
    entity = placements[entity.index].above;
  }
  return placements[entity.index].drive == Drive::dynamic ? entity : Entity{};
}

float Site::mass(Entity entity) const {
  const Placement& placement = placements[entity.index];
  return placement.whole_mass > 0 ? placement.whole_mass : physics.mass(placement.body);
}

void Site::set_start(Entity entity, physics::BodyDefinition& definition) const {
  const Kinematics& start = path(entity).start;
  definition.pose = start.pose;
  definition.velocity = Vec3(start.velocity);
  definition.angular_velocity = Vec3(start.angular_velocity);
  if (placements[entity.index].whole_mass > 0) {
    const DVec3 own(definition.shape ? definition.shape.center_of_mass() : Vec3(0));
    definition.velocity = Vec3(start.velocity_at(start.pose.to_outer(own)));
  }
}

Result<> Site::add_body(Entity entity, physics::BodyDefinition definition) {
  Placement& placement = placements[entity.index];
  if (placement.drive != Drive::dynamic) {
    const auto driven = is_at_rest(entity) ? physics::Motion::fixed : physics::Motion::kinematic;
    definition.motion = dynamic_carrier(entity) ? physics::Motion::dynamic : driven;
    set_start(entity, definition);
  }
  if (definition.locks.any()) {
    const Result<physics::Locks> locks = locks_in_site(definition.locks, frame(placement.above));
    if (!locks) {
      return failure(locks.error());
    }
    definition.locks = *locks;
  }
  definition.tag = std::bit_cast<uint64_t>(entity);
  return physics.add_body(definition).map([&](physics::BodyId body) {
    placement.body = body;
    if (definition.motion == physics::Motion::kinematic) {
      steered.push_back(entity);
    }
  });
}

void Site::drop_dynamic_paths() {
  uint32_t kept = 0;
  for (Placement& placement : placements) {
    if (placement.drive == Drive::dynamic) {
      placement.path = no_index;
    } else if (placement.path != no_index) {
      paths[kept] = paths[placement.path];
      placement.path = kept++;
    }
  }
  paths.resize(kept);
  paths.shrink_to_fit();
}

void Site::steer() {
  for (const Entity entity : steered) {
    const physics::BodyId body = placements[entity.index].body;
    const Kinematics goal = kinematics_at(entity, time_after(1));
    // Two rotations cannot tell how many whole turns lie between them, so they only correct.
    const DQuat reached =
        rotation_by(goal.angular_velocity / step_rate) * physics.pose(body).rotation;
    const DVec3 correction = turn_of(goal.pose.rotation * conjugate(reached));
    physics.set_velocity(body,
                         Vec3((goal.outer_center() - physics.center_of_mass(body)) * step_rate),
                         Vec3(goal.angular_velocity + correction * step_rate));
  }
}

void Site::hash_into(Hasher& hasher) const {
  hasher.add(steps, in_root);
  physics.hash_into(hasher);
}

}  // namespace apsis::space
