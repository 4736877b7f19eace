// The world's bodies: reading them.

#include <limits>

#include "physics/state/body_setup.h"
#include "physics/state/locks.h"
#include "physics/welds/riding.h"
#include "physics/world.h"

namespace apsis::physics {

bool World::contains(BodyId body) const {
  return state_->body_ids.contains(body) && !state_->traits[body.index].is_hidden;
}

uint32_t World::index_of(BodyId body) const {
  APSIS_ASSERT(contains(body));
  return body.index;
}

Result<> World::check_change(BodyId body, bool is_finite, std::string_view name) const {
  if (!contains(body)) {
    return failure("the body is not in the world; it may have been removed");
  }
  if (!is_finite) {
    return failure("{} must be finite", name);
  }
  return {};
}

BodyDefinition World::definition(BodyId body) const {
  const Body& record = state_->bodies[index_of(body)];
  const Traits& traits = state_->traits[body.index];
  return {.motion = traits.motion,
          .pose = pose(body),
          .velocity = record.velocity,
          .angular_velocity = record.angular_velocity,
          .gravity = record.gravity,
          .shape = shape(body),
          .material = traits.material,
          .filter = filter(body),
          .mass = traits.mass,
          .linear_damping = record.linear_damping,
          .angular_damping = record.angular_damping,
          .locks = locks_of(*state_, record),
          .keeps_spin = traits.keeps_spin,
          .can_sleep = traits.can_sleep,
          .tag = traits.tag};
}

Motion World::motion(BodyId body) const {
  return state_->traits[index_of(body)].motion;
}

const Shape& World::shape(BodyId body) const {
  return state_->shapes[index_of(body)];
}

Filter World::filter(BodyId body) const {
  return shape(body) ? state_->broadphase.filter(body.index) : Filter{};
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
  return angular_momentum_of(record, record.root_inverse_inertia);
}

bool World::is_asleep(BodyId body) const {
  return motion(body) == Motion::dynamic && !state_->awake.contains(body.index);
}

}  // namespace apsis::physics
