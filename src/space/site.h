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

struct Placement {
  bool is_at_rest() const {
    return drive == Drive::steady && start.velocity == DVec3(0) && !start.is_turning();
  }

  /// Its parent or frame; none for the root.
  Entity above;
  Drive drive = Drive::steady;
  physics::BodyId body;

  /// At time 0, as seen from `above` and from the site.
  Kinematics written;
  Kinematics start;
};

/// The inertial frame in which bodies are simulated, and where each entity is in it.
///
/// Only dynamic bodies take their poses from the physics world. Everything else is a function of
/// time, in doubles, and its collider is steered along that path.
struct Site {
  double time() const { return time_after(0); }
  double time_after(uint64_t more) const { return static_cast<double>(steps + more) / step_rate; }

  const Placement& operator[](Entity entity) const { return placements[entity.index]; }
  Entity entity_of(physics::BodyId body) const;

  Kinematics kinematics(Entity entity) const { return kinematics_at(entity, time()); }

  /// Dynamic bodies are where they are now, whatever the time.
  Kinematics kinematics_at(Entity entity, double seconds) const;

  /// As seen from `viewer`, or from the root if there is none.
  Kinematics seen_from(Entity viewer, Entity entity) const;

  /// The dynamic body that `entity` is, or is fixed to; otherwise none.
  Entity dynamic_carrier(Entity entity) const;

  /// Gives `entity` a body, at its start and with the motion that its drive needs.
  Result<> add_body(Entity entity, physics::BodyDefinition definition);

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

  /// The entities that move in the site but are not dynamic, and those of them with bodies.
  std::vector<Entity> moving;
  std::vector<Entity> steered;
};

}  // namespace apsis::space
