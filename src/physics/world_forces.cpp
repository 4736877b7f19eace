// What sets the world's bodies moving: velocities, gravity, forces and impulses.

#include "physics/state/graph.h"
#include "physics/state/locks.h"
#include "physics/step/boxes.h"
#include "physics/welds/forming.h"
#include "physics/welds/riding.h"
#include "physics/world.h"

namespace apsis::physics {
namespace {

/// `body` is one that can move.
void change_velocity(State& state, uint32_t body, const Vec3& velocity, const Vec3& spin) {
  Body& record = state.bodies[body];
  if (velocity == record.velocity && spin == record.angular_velocity) {
    return;
  }
  record.velocity = velocity;
  record.angular_velocity = spin;
  enforce_lock(state, record);
  record.mean_spin = record.angular_velocity;
  wake(state, body);
  state.rests[body] = {};
  update_box(state, body);
  state.for_each_assembly_led_by(body,
                                 [&](const Assembly& assembly) { bring_members(state, assembly); });
}

/// The change of spin that an angular impulse gives.
Vec3 spin_from(State& state, Body& body, const Vec3& impulse) {
  if (body.lock == 0) {
    const Vec3& roots = body.root_inverse_inertia;
    return body.rotation * ((conjugate(body.rotation) * impulse) * roots * roots);
  }
  enforce_lock(state, body);
  Vec3 spin(0);
  for (const glm::vec4& axis : state.locks[static_cast<uint32_t>(body.lock)].spins) {
    spin += Vec3(axis) * dot(Vec3(axis), impulse);
  }
  return spin;
}

Result<> strike(State& state, uint32_t struck, const Vec3& impulse, Vec3 angular_impulse) {
  form_assemblies(state);
  if (const uint32_t index = state.carriers[struck]; state.is_dynamic(index)) {
    Body& body = state.bodies[index];
    angular_impulse += cross(Vec3(state.bodies[struck].center - body.center), impulse);
    const Vec3 spin = body.angular_velocity + spin_from(state, body, angular_impulse);
    const Vec3 velocity = body.velocity + impulse / state.traits[index].mass;
    if (!is_finite(velocity) || !is_finite(spin)) {
      return failure("the impulse is too great for the body's mass");
    }
    change_velocity(state, index, velocity, spin);
  }
  return {};
}

void push(State& state, uint32_t body, const Vec3& force, const Vec3& torque) {
  if (state.traits[body].motion != Motion::dynamic || (force == Vec3(0) && torque == Vec3(0))) {
    return;
  }
  Push& total = state.pushes[body];
  total.force += force;
  total.torque += torque;
  if (std::exchange(total.is_listed, 1U) == 0) {
    state.pushed_bodies.push_back(body);
  }
  if (state.is_dynamic(body)) {
    wake(state, body);
  }
}

Vec3 moment_of(const Vec3& vector, const std::optional<DVec3>& point, const Body& body) {
  return point ? cross(Vec3(*point - body.center), vector) : Vec3(0);
}

}  // namespace

Result<> World::set_velocity(BodyId body, const Vec3& velocity, const Vec3& angular_velocity) {
  return check_change(body, is_finite(velocity) && is_finite(angular_velocity), "a velocity")
      .map([&] {
        State& state = *state_;
        form_assemblies(state);
        if (motion(body) == Motion::kinematic || state.is_dynamic(body.index)) {
          const uint32_t carrier = state.carriers[body.index];
          const Vec3 lever(state.bodies[carrier].center - state.bodies[body.index].center);
          change_velocity(state, carrier, velocity + cross(angular_velocity, lever),
                          angular_velocity);
        }
      });
}

Result<> World::set_gravity(BodyId body, const Vec3& gravity) {
  return check_change(body, is_finite(gravity), "gravity").map([&] {
    Body& record = state_->bodies[body.index];
    // A sleeper ignores a change that is only rounding.
    const float ignored = is_asleep(body) ? 1e-4F * length(record.gravity) : 0;
    if (distance(gravity, record.gravity) > ignored && motion(body) == Motion::dynamic) {
      record.gravity = gravity;
      wake_if_dynamic(*state_, body.index);
      if (const Seat seat = state_->seats[body.index]; seat.assembly != no_index) {
        state_->assemblies[seat.assembly].is_stirred = true;
      }
      update_box(*state_, body.index);
    }
  });
}

void World::sample_gravity(Jobs& jobs, FunctionRef<Vec3(BodyId, const DVec3&, const Vec3&)> field) {
  State& state = *state_;
  const int substeps = state.settings.substeps;
  const double lead = state.step_seconds * (substeps - 1) / (2 * substeps);
  const auto slight = static_cast<float>(1e-4 / (state.step_seconds * state.step_seconds));
  const std::span<const AwakeBody> awake = state.awake.entries();
  const auto sample = [&](size_t begin, size_t end, std::vector<BoxChange>& changes) {
    for (const auto [index] : awake.subspan(begin, end - begin)) {
      if (Body& body = state.bodies[index];
          state.traits[index].motion == Motion::dynamic && !state.traits[index].is_hidden) {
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

Result<> World::apply_impulse(BodyId body, const Vec3& impulse, const std::optional<DVec3>& point) {
  return check_change(body, is_finite(impulse) && is_finite(point.value_or(DVec3(0))),
                      "an impulse and its point")
      .and_then([&] {
        return strike(*state_, body.index, impulse,
                      moment_of(impulse, point, state_->bodies[body.index]));
      });
}

Result<> World::apply_angular_impulse(BodyId body, const Vec3& impulse) {
  return check_change(body, is_finite(impulse), "an impulse").and_then([&] {
    return strike(*state_, body.index, Vec3(0), impulse);
  });
}

Result<> World::apply_force(BodyId body, const Vec3& force, const std::optional<DVec3>& point) {
  return check_change(body, is_finite(force) && is_finite(point.value_or(DVec3(0))),
                      "a force and its point")
      .map([&] {
        push(*state_, body.index, force, moment_of(force, point, state_->bodies[body.index]));
      });
}

Result<> World::apply_torque(BodyId body, const Vec3& torque) {
  return check_change(body, is_finite(torque), "a torque").map([&] {
    push(*state_, body.index, Vec3(0), torque);
  });
}

}  // namespace apsis::physics
