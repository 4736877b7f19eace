#pragma once

#include <span>
#include <string_view>

#include "base/function_ref.h"
#include "base/jobs.h"
#include "base/random.h"
#include "entities/store.h"
#include "space/character.h"
#include "space/joints/vehicle.h"
#include "space/kinematics.h"

namespace apsis::world {

/// Everything from outside that affects one step.
struct Inputs {
  std::span<const space::CharacterCommand> characters;
  std::span<const space::VehicleCommand> vehicles;
};

/// The components, state and stages of every world.
const entities::Schema& schema();

/// A running scene; `load_scene` makes one. The same inputs give the same bits on any machine.
/// A copy is a snapshot: assign it back to restore, or step it to fork.
class World {
 public:
  /// Takes a store that the schema has started without problems.
  explicit World(entities::Store store) : store_(std::move(store)) {}

  void step(Jobs& jobs, const Inputs& inputs = {});

  /// The simulation's one stream of random numbers, which is hashed and copied with the rest. It
  /// starts from seed 0; assign another to reseed it.
  Random& random();

  uint64_t steps() const;
  double step_seconds() const;

  /// In seconds since the start.
  double time() const;

  /// Covers all simulation state.
  uint64_t hash() const;

  /// Components, and the events of the last step.
  const entities::Store& store() const { return store_; }

  /// Every entity, in the order of the scene.
  std::span<const Entity> entities() const;

  /// None if no entity has that id. It searches them all, so keep the result.
  Entity find(std::string_view id) const;
  std::string_view id_of(Entity entity) const;

  /// As seen from `viewer`, its turning included, or from the root if there is none.
  space::Kinematics kinematics(Entity entity, Entity viewer = {}) const;

  bool is_asleep(Entity entity) const;
  bool is_grounded(Entity entity) const;

  // The site is the inertial frame that bodies are simulated in. The scene is near its origin and
  // slow in it, however far and fast it is in the root, so drawing uses it too.

  space::Kinematics in_site(Entity entity) const;
  space::Kinematics site_in_root() const;

  /// The acceleration at a point, both in the site's coordinates.
  DVec3 gravity_at(const DVec3& point) const;

  /// The bodies, in the site's coordinates, for rays and shape casts.
  const physics::World& physics() const;

  /// None unless the entity has a collider, is dynamic or holds a joint.
  physics::BodyId body_of(Entity entity) const;

  /// Visits each entity whose pose in the site the last step may have changed.
  void for_each_moved(FunctionRef<void(Entity)> visit) const;

 private:
  entities::Store store_;
};

}  // namespace apsis::world
