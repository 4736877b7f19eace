// The world's bodies: adding, removing, reading and changing them.

#include <limits>

#include "physics/state/body_setup.h"
#include "physics/state/graph.h"
#include "physics/step/boxes.h"
#include "physics/world.h"

namespace apsis::physics {

Result<BodyId> World::add_body(const BodyDefinition& definition) {
  if (const Result<> checked = check(definition); !checked) {
    return failure(checked.error());
  }
  State& state = *state_;
  const BodyId id = state.body_ids.create();
  state.reset_body(id.index);
  state.bodies[id.index] = body_of(definition);
  state.traits[id.index] = traits_of(definition);
  state.shapes[id.index] = definition.shape;
  if (definition.shape) {
    add_box(state, id.index, definition.filter);
  }
  if (definition.motion != Motion::fixed) {
    wake(state, id.index);
  }
  return id;
}

void World::remove_body(BodyId body) {
  State& state = *state_;
  const uint32_t index = index_of(body);
  disturb_neighbours(state, index);
  state.body_joints.for_each(
      index, [&](uint32_t joint, uint32_t /*other*/) { remove_joint(state.joint_ids.at(joint)); });
  state.body_pairs.for_each(index,
                            [&](uint32_t pair, uint32_t /*other*/) { remove_pair(state, pair); });
  if (state.shapes[index]) {
    state.broadphase.remove(index);
  }
  state.awake.remove(index);
  ++state.graph_version;
  state.reset_body(index);
  state.body_ids.destroy(body);
}

bool World::contains(BodyId body) const {
  return state_->body_ids.contains(body);
}

uint32_t World::index_of(BodyId body) const {
  APSIS_ASSERT(contains(body));
  return body.index;
}

Motion World::motion(BodyId body) const {
  return state_->traits[index_of(body)].motion;
}

const Shape& World::shape(BodyId body) const {
  return state_->shapes[index_of(body)];
}

Filter World::filter(BodyId body) const {
  return shape(body) ? state_->broadphase.filter(body.index) : Filter{0, 0};
}

uint64_t World::tag(BodyId body) const {
  return state_->traits[index_of(body)].tag;
}

float World::mass(BodyId body) const {
  return motion(body) == Motion::dynamic ? state_->traits[body.index].mass
                                         : std::numeric_limits<float>::infinity();
}

Pose World::pose(BodyId body) const {
  return pose_from_principal(shape(body), state_->bodies[body.index].pose());
}

DVec3 World::center_of_mass(BodyId body) const {
  return state_->bodies[index_of(body)].center;
}

Vec3 World::velocity(BodyId body) const {
  return state_->bodies[index_of(body)].velocity;
}

Vec3 World::angular_velocity(BodyId body) const {
  return state_->bodies[index_of(body)].angular_velocity;
}

Vec3 World::angular_momentum(BodyId body) const {
  const Body& record = state_->bodies[index_of(body)];
  const Vec3 inverse_inertia = record.root_inverse_inertia * record.root_inverse_inertia;
  if (inverse_inertia == Vec3(0)) {
    return Vec3(0);
  }
  return record.rotation *
         ((conjugate(record.rotation) * record.angular_velocity) / inverse_inertia);
}

bool World::is_asleep(BodyId body) const {
  return motion(body) == Motion::dynamic && !state_->awake.contains(body.index);
}

void World::set_pose(BodyId body, const Pose& pose) {
  APSIS_ASSERT(is_valid(pose));
  State& state = *state_;
  const uint32_t index = index_of(body);
  const Pose principal = principal_pose(state.shapes[index], pose);
  state.bodies[index].center = principal.position;
  state.bodies[index].rotation = Quat(principal.rotation);
  state.rests[index] = {};
  state.paces[index].leeway = 0;
  disturb_neighbours(state, index);
  update_box(state, index);
}

void World::set_velocity(BodyId body, const Vec3& velocity, const Vec3& angular_velocity) {
  APSIS_ASSERT(is_finite(velocity) && is_finite(angular_velocity));
  Body& record = state_->bodies[index_of(body)];
  if (motion(body) == Motion::fixed ||
      (velocity == record.velocity && angular_velocity == record.angular_velocity)) {
    return;
  }
  record.velocity = velocity;
  record.angular_velocity = record.mean_spin = angular_velocity;
  wake(*state_, body.index);
  state_->rests[body.index] = {};
  update_box(*state_, body.index);
}

void World::set_gravity(BodyId body, const Vec3& gravity) {
  APSIS_ASSERT(is_finite(gravity));
  Body& record = state_->bodies[index_of(body)];
  // A sleeper ignores a change that is only rounding.
  const float ignored = is_asleep(body) ? 1e-4F * length(record.gravity) : 0;
  if (distance(gravity, record.gravity) > ignored && state_->is_dynamic(body.index)) {
    record.gravity = gravity;
    wake(*state_, body.index);
    update_box(*state_, body.index);
  }
}

void World::sample_gravity(Jobs& jobs, FunctionRef<Vec3(BodyId, const DVec3&, const Vec3&)> field) {
  State& state = *state_;
  const int substeps = state.settings.substeps;
  const double lead = state.step_seconds * (substeps - 1) / (2 * substeps);
  const auto slight = static_cast<float>(1e-4 / (state.step_seconds * state.step_seconds));
  const std::span<const AwakeBody> awake = state.awake.entries();
  const auto sample = [&](size_t begin, size_t end, std::vector<BoxChange>& changes) {
    for (const auto [index] : awake.subspan(begin, end - begin)) {
      if (Body& body = state.bodies[index]; body.root_inverse_mass > 0) {
        const Vec3 before = body.gravity;
        body.gravity =
            field(state.body_ids.at(index), body.center + DVec3(body.velocity) * lead, before);
        // The margins of the boxes cover a slight change until the step ends.
        const bool is_slight = length_squared(body.gravity - before) < slight * slight;
        if (const auto change = is_slight ? std::nullopt : check_box(state, index)) {
          changes.push_back(*change);
        }
      }
    }
  };
  for (const BoxChange& change : jobs.collect<BoxChange>(awake.size(), 512, sample)) {
    change_box(state, change);
  }
}

void World::apply_impulse(BodyId body, const Vec3& impulse, const DVec3& point) {
  const Body& record = state_->bodies[index_of(body)];
  const Vec3 torque = conjugate(record.rotation) * cross(Vec3(point - record.center), impulse);
  const Vec3& roots = record.root_inverse_inertia;
  set_velocity(body, record.velocity + impulse / mass(body),
               record.angular_velocity + record.rotation * (torque * roots * roots));
}

}  // namespace apsis::physics
