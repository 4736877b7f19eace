#pragma once

#include <vector>

#include "base/description.h"
#include "physics/world.h"
#include "space/kinematics.h"

namespace apsis::space {

/// What gives an entity its pose.
enum class Drive : uint8_t {
  /// It keeps its velocity and spin in the site. Static things do, usually at zero.
  steady,
  /// It keeps its velocity and spin in the entity above it, whose own motion is not straight.
  carried,
  /// The physics world.
  dynamic,
};

/// An entity's motion at time 0.
struct Path {
  /// As seen from the entity above it, and from the site.
  Kinematics written;
  Kinematics start;
};

struct Placement {
  /// Its parent or frame; none for the root.
  Entity above;
  physics::BodyId body;

  /// Its centre of mass, in its own coordinates.
  Vec3 center{0};

  /// In kg, if it has solid parts; `center` then counts them too. Otherwise 0.
  float whole_mass = 0;

  /// Its index in `Site::paths`, until the physics world takes it over.
  uint32_t path = no_index;
  Drive drive = Drive::steady;
};

/// The inertial frame in which bodies are simulated, and where each entity is in it.
///
/// Only dynamic bodies take their poses from the physics world. Everything else is a function of
/// time, in doubles, and its collider is steered along that path.
struct Site {
  double time() const { return time_after(0); }
  double time_after(uint64_t more) const { return static_cast<double>(steps + more) / step_rate; }

  const Placement& operator[](Entity entity) const { return placements[entity.index]; }
  const Path& path(Entity entity) const { return paths[placements[entity.index].path]; }
  Path& path(Entity entity) { return paths[placements[entity.index].path]; }
  bool is_at_rest(Entity entity) const;
  Entity entity_of(physics::BodyId body) const;

  Kinematics kinematics(Entity entity) const { return kinematics_at(entity, time()); }

  /// Dynamic bodies are where they are now, whatever the time.
  Kinematics kinematics_at(Entity entity, double seconds) const;

  /// The kinematics of `entity`, or of the root if there is none.
  Kinematics frame(Entity entity) const;

  /// As seen from `viewer`, or from the root if there is none.
  Kinematics seen_from(Entity viewer, Entity entity) const;

  /// The dynamic body that `entity` is, or is fixed to; otherwise none.
  Entity dynamic_carrier(Entity entity) const;

  /// Of a dynamic body with its parts, in kg.
  float mass(Entity entity) const;

  /// Copies the pose and velocity at the start of an entity's path.
  void set_start(Entity entity, physics::BodyDefinition& definition) const;

  /// Gives `entity` a body with the motion that its drive needs. Unless it is dynamic, that body
  /// starts where its path does.
  Result<> add_body(Entity entity, physics::BodyDefinition definition);

  /// Frees the paths of the dynamic bodies, whose starts have been copied.
  void drop_dynamic_paths();

  /// Sets the velocities that take the `steered` bodies to where they must be after this step.
  void steer();

  /// The rest follows from the components.
  void hash_into(Hasher& hasher) const;

  uint64_t steps = 0;
  double step_rate = 60;

  /// The site as seen from the root at time 0.
  Kinematics in_root;

  physics::World physics;

  /// By entity index.
  std::vector<Placement> placements;

  /// In order of entity index.
  std::vector<Path> paths;

  /// The entities that move in the site but are not dynamic, and those of them with bodies.
  std::vector<Entity> moving;
  std::vector<Entity> steered;
};

}  // namespace apsis::space
