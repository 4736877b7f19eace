#pragma once

#include <memory>
#include <optional>
#include <span>

#include "base/function_ref.h"
#include "base/hash.h"
#include "base/jobs.h"
#include "base/profile.h"
#include "base/result.h"
#include "physics/body.h"
#include "physics/joints/joint.h"
#include "physics/queries/query.h"
#include "physics/settings.h"
#include "physics/vehicle/vehicle.h"

namespace apsis::physics {

struct State;

/// Rigid bodies and the joints between them. The same calls give the same bits on any number of
/// threads and on any CPU.
///
/// A copy is a snapshot: assign it back to restore, or step it to fork. Assigning reuses memory.
/// Handles carry over to copies. What changes the world gives an error for a stale handle or a bad
/// number, and leaves it as it was. Reading through a handle that `contains` denies is a bug.
///
/// Positions are doubles and velocities floats. Keep the origin near the bodies and moving with
/// them: collision stays exact far out, but finding pairs slows beyond a few thousand kilometres.
class World {
 public:
  explicit World(const Settings& settings = {});
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  void step(double seconds, Jobs& jobs);

  Result<BodyId> add_body(const BodyDefinition& definition);

  /// Removes its joints too, and wakes what it touched.
  Result<> remove_body(BodyId body);
  bool contains(BodyId body) const;

  Result<JointId> add_joint(const JointDefinition& definition);
  Result<> remove_joint(JointId joint);
  bool contains(JointId joint) const;

  /// `index` counts the freedoms that `JointKind` lists. A change wakes the bodies.
  Freedom freedom(JointId joint, uint32_t index = 0) const;
  Result<> set_freedom(JointId joint, uint32_t index, const Freedom& freedom);
  Result<> set_strength(JointId joint, const Strength& strength);

  /// The angle, travel or distance at which a freedom stands, in radians or metres.
  double joint_position(JointId joint, uint32_t index = 0) const;
  JointLoad joint_load(JointId joint) const;
  JointKind kind(JointId joint) const;

  /// The joint's frame on each of its bodies, in the world. Its x is the axis.
  std::array<Pose, 2> joint_frames(JointId joint) const;

  /// Those that the last step broke and removed, in order of index.
  std::span<const BrokenJoint> broken_joints() const;

  /// A vehicle leaves the world with its chassis.
  Result<VehicleId> add_vehicle(const VehicleDefinition& definition);
  Result<> remove_vehicle(VehicleId vehicle);
  bool contains(VehicleId vehicle) const;
  Result<> drive(VehicleId vehicle, const VehicleInput& input);
  WheelState wheel(VehicleId vehicle, size_t index) const;

  Motion motion(BodyId body) const;
  const Shape& shape(BodyId body) const;
  Filter filter(BodyId body) const;
  uint64_t tag(BodyId body) const;

  /// In kg; infinite unless the body is dynamic.
  float mass(BodyId body) const;

  Pose pose(BodyId body) const;
  DVec3 center_of_mass(BodyId body) const;
  Vec3 velocity(BodyId body) const;
  Vec3 angular_velocity(BodyId body) const;

  /// About the centre of mass, in the world's axes; zero unless contacts can turn the body.
  Vec3 angular_momentum(BodyId body) const;

  /// True only of dynamic bodies.
  bool is_asleep(BodyId body) const;

  /// What `add_body` would take to make it as it is now.
  BodyDefinition definition(BodyId body) const;

  // Each of these wakes what it disturbs.
  Result<> set_pose(BodyId body, const Pose& pose);
  Result<> set_velocity(BodyId body, const Vec3& velocity, const Vec3& angular_velocity);
  Result<> set_gravity(BodyId body, const Vec3& gravity);

  /// Its inertia changes in proportion, and its velocity stays.
  Result<> set_mass(BodyId body, float mass);

  /// It keeps its pose, its density and the velocity of each of its points.
  Result<> set_shape(BodyId body, const Shape& shape);

  /// Changes anything about a body. It keeps its handle and its joints.
  Result<> redefine(BodyId body, const BodyDefinition& definition);

  // In the world's axes, and at its centre of mass if there is no point. Forces and torques add up,
  // and act throughout the next step.
  Result<> apply_impulse(BodyId body, const Vec3& impulse, const std::optional<DVec3>& point = {});
  Result<> apply_angular_impulse(BodyId body, const Vec3& impulse);
  Result<> apply_force(BodyId body, const Vec3& force, const std::optional<DVec3>& point = {});
  Result<> apply_torque(BodyId body, const Vec3& torque);

  /// Visits the dynamic bodies that are awake and the kinematic ones that are moving. `visit` may
  /// set the gravity and velocity of the body it is given.
  void for_each_awake(FunctionRef<void(BodyId)> visit) const;

  /// Sets the gravity of each dynamic body that is awake to `field(body, point, present)`, on many
  /// threads at once. `point` is a little ahead of the body's centre, just so far that an orbit
  /// neither grows nor shrinks.
  void sample_gravity(Jobs& jobs, FunctionRef<Vec3(BodyId, const DVec3&, const Vec3&)> field);

  /// Visits each body whose pose or sleep the last step may have changed.
  void for_each_moved(FunctionRef<void(BodyId)> visit) const;

  /// Those of the last step, in a fixed order.
  std::span<const Impact> impacts() const;
  std::span<const Touch> touches() const;

  /// How hard two bodies pressed on each other over the last step in which they were awake, in N s.
  /// Unlike an impact's, this carries the weight of a stack.
  float contact_impulse(BodyId a, BodyId b) const;

  // Queries change nothing, so many threads may make them at once.
  Result<std::optional<Hit>> cast(const Ray& ray, const QueryFilter& filter = {}) const;
  Result<std::optional<Hit>> cast(const ShapeCast& cast, const QueryFilter& filter = {}) const;
  Result<std::optional<Nearest>> closest(const Probe& probe, const QueryFilter& filter = {}) const;

  /// One for each body in reach, in the order of their indices.
  Result<std::vector<Nearest>> overlaps(const Probe& probe, const QueryFilter& filter = {}) const;

  // The same in batches, which are quicker. The vector gets one answer for each query.
  Result<> cast(std::span<const Ray> rays, std::vector<std::optional<Hit>>& hits, Jobs& jobs,
                const QueryFilter& filter = {}) const;
  Result<> cast(std::span<const ShapeCast> casts, std::vector<std::optional<Hit>>& hits, Jobs& jobs,
                const QueryFilter& filter = {}) const;
  Result<> closest(std::span<const Probe> probes, std::vector<std::optional<Nearest>>& found,
                   Jobs& jobs, const QueryFilter& filter = {}) const;
  Result<> overlaps(std::span<const Probe> probes, std::vector<std::vector<Nearest>>& found,
                    Jobs& jobs, const QueryFilter& filter = {}) const;

  // `cast`, for numbers that are known to be finite.
  std::optional<Hit> cast_ray(const DVec3& origin, const DVec3& path,
                              const QueryFilter& filter = {}) const;
  std::optional<Hit> cast_shape(const Shape& shape, const Pose& start, const DVec3& path,
                                const QueryFilter& filter = {}) const;

  /// Adds everything that affects the future.
  void hash_into(Hasher& hasher) const;

  /// Time spent in each phase of the step. It is not part of a copy.
  Profile& profile();

 private:
  struct Scratch;

  uint32_t index_of(BodyId body) const;
  void set_wheels_down(Jobs& jobs);

  /// Fails if the handle is stale, or if `is_finite` is false of what `name` describes.
  Result<> check_change(BodyId body, bool is_finite = true, std::string_view name = {}) const;

  std::unique_ptr<State> state_;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace apsis::physics
