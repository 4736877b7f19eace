// The world's vehicles: adding, driving and reading them, and setting their wheels on the ground.

#include <algorithm>

#include "physics/state/graph.h"
#include "physics/vehicle/wheels.h"
#include "physics/world.h"

namespace apsis::physics {
namespace {

auto stale_vehicle() {
  return failure("that vehicle is not in the world");
}

/// Joins a wheel to the ground, or moves the joint that it has there.
void set_down(State& state, BodyId chassis, WheelRecord& wheel, const Tread& tread) {
  const bool is_new = !state.joint_ids.contains(wheel.joint);
  if (is_new) {
    wheel.joint = state.joint_ids.create();
    wheel.ground = tread.ground;
    link_joint(state, {.link = {.item = wheel.joint.index,
                                .a = tread.ground.index,
                                .b = chassis.index,
                                .kind = static_cast<uint8_t>(JointKind::tyre)},
                       .freedoms = {wheel.tyre},
                       .collide = 1,
                       .body_a = tread.ground.index,
                       .body_b = chassis.index});
    state.joint_tables.is_strained.resize(state.joints.size());
  }
  Joint& joint = state.joints[wheel.joint.index];
  joint.frame_a = to_floats(state.bodies[joint.body_a].pose().to_local(tread.frame));
  joint.frame_b = to_floats(state.bodies[joint.body_b].pose().to_local(tread.frame));
  rebase_joint(state, joint);

  // A kerb that is too tall for the suspension lifts the chassis over several steps.
  TyreRecord& tyre = state.fleet.tyres[wheel.tyre];
  tyre.drop = std::max(tread.drop, -0.05F * tyre.radius);
  tyre.friction *= std::sqrt(tread.friction);
}

struct Footing {
  uint32_t vehicle;
  uint32_t wheel;
  std::optional<Tread> tread;
};

}  // namespace

Result<VehicleId> World::add_vehicle(const VehicleDefinition& definition) {
  if (!contains(definition.chassis) || motion(definition.chassis) != Motion::dynamic) {
    return failure("a vehicle's chassis must be a dynamic body in the world");
  }
  return check(definition).map([&] {
    Fleet& fleet = state_->fleet;
    const VehicleId id = fleet.ids.create();
    fleet.vehicles.resize(fleet.ids.slot_count());
    VehicleRecord& vehicle = fleet.vehicles[id.index] = {definition};
    const Vec3 forwards(pose(definition.chassis).rotation * DVec3(0, 0, -1));
    for (const Wheel& wheel : definition.wheels) {
      // It starts out rolling with whatever is below it.
      Vec3 rolling(0);
      if (const auto tread = find_tread(*this, *state_, definition.chassis, wheel, 0)) {
        const auto velocity_of = [&](BodyId body) {
          return velocity(body) +
                 cross(angular_velocity(body), Vec3(tread->frame.position - center_of_mass(body)));
        };
        rolling = velocity_of(definition.chassis) - velocity_of(tread->ground);
      }
      vehicle.wheels.push_back({fleet.tyres.add({.travel = wheel.travel,
                                                 .stiffness = wheel.stiffness,
                                                 .damping = wheel.damping,
                                                 .radius = wheel.radius,
                                                 .inertia = wheel.inertia,
                                                 .peak_slip = definition.tyres.peak_slip,
                                                 .skid_grip = definition.tyres.skid_grip,
                                                 .top_spin = definition.top_speed / wheel.radius,
                                                 .drop = wheel.travel,
                                                 .spin = dot(rolling, forwards) / wheel.radius})});
    }
    disturb_neighbours(*state_, definition.chassis.index);
    return id;
  });
}

Result<> World::remove_vehicle(VehicleId vehicle) {
  Fleet& fleet = state_->fleet;
  if (!fleet.ids.contains(vehicle)) {
    return stale_vehicle();
  }
  for (const WheelRecord& wheel : fleet.vehicles[vehicle.index].wheels) {
    if (contains(wheel.joint)) {
      remove_joint(wheel.joint);
    }
    fleet.tyres.remove(wheel.tyre);
  }
  fleet.vehicles[vehicle.index] = {};
  fleet.ids.destroy(vehicle);
  return {};
}

bool World::contains(VehicleId vehicle) const {
  const Fleet& fleet = state_->fleet;
  return fleet.ids.contains(vehicle) && contains(fleet.vehicles[vehicle.index].definition.chassis);
}

Result<> World::drive(VehicleId vehicle, const VehicleInput& input) {
  if (!contains(vehicle)) {
    return stale_vehicle();
  }
  const auto is_within = [](float value, float least) { return value >= least && value <= 1; };
  if (!is_within(input.throttle, -1) || !is_within(input.steering, -1) ||
      !is_within(input.brake, 0) || !is_within(input.handbrake, 0)) {
    return failure("throttle and steering must be from -1 to 1, and brakes from 0 to 1");
  }
  VehicleRecord& record = state_->fleet.vehicles[vehicle.index];
  if (std::exchange(record.input, input) != input) {
    wake_if_dynamic(*state_, record.definition.chassis.index);
    state_->rests[state_->carriers[record.definition.chassis.index]] = {};
  }
  return {};
}

WheelState World::wheel(VehicleId vehicle, size_t index) const {
  APSIS_ASSERT(contains(vehicle) && index < state_->fleet.vehicles[vehicle.index].wheels.size());
  const VehicleRecord& record = state_->fleet.vehicles[vehicle.index];
  const WheelRecord& wheel = record.wheels[index];
  const TyreRecord& tyre = state_->fleet.tyres[wheel.tyre];
  const float compression = tyre.travel - std::clamp(tyre.drop, 0.0F, tyre.travel);
  const DQuat turn =
      rotation_by(DVec3(0, wheel.steering, 0)) * rotation_by(DVec3(-wheel.angle, 0, 0));
  return {.pose = {record.definition.wheels[index].position + Vec3(0, compression, 0), Quat(turn)},
          .compression = compression,
          .steering = wheel.steering,
          .spin = tyre.spin,
          .ground = tyre.load > 0 && contains(wheel.joint) ? wheel.ground : BodyId{},
          .load = tyre.load,
          .slip = tyre.slip};
}

void World::set_wheels_down(Jobs& jobs) {
  State& state = *state_;
  Fleet& fleet = state.fleet;
  const auto seconds = static_cast<float>(state.step_seconds);
  std::vector<Footing> footings;
  for (uint32_t index = 0; index < fleet.ids.slot_count(); ++index) {
    VehicleRecord& vehicle = fleet.vehicles[index];
    if (fleet.ids.is_live(index) && !contains(vehicle.definition.chassis)) {
      remove_vehicle(fleet.ids.at(index));
    } else if (fleet.ids.is_live(index) && state.is_dynamic(vehicle.definition.chassis.index) &&
               !is_asleep(vehicle.definition.chassis)) {
      apply_input(vehicle, fleet.tyres);
      for (uint32_t wheel = 0; wheel < vehicle.wheels.size(); ++wheel) {
        footings.push_back({index, wheel});
      }
    }
  }

  jobs.for_ranges(footings.size(), 32, [&](size_t begin, size_t end) {
    for (auto& [index, wheel, tread] : std::span(footings).subspan(begin, end - begin)) {
      const VehicleRecord& vehicle = fleet.vehicles[index];
      tread = find_tread(*this, state, vehicle.definition.chassis, vehicle.definition.wheels[wheel],
                         vehicle.wheels[wheel].steering);
    }
  });

  for (const auto& [index, number, tread] : footings) {
    VehicleRecord& vehicle = fleet.vehicles[index];
    WheelRecord& wheel = vehicle.wheels[number];
    TyreRecord& tyre = fleet.tyres[wheel.tyre];
    Vec3 impulse(0);
    if (contains(wheel.joint)) {
      impulse = state.joints[wheel.joint.index].impulse;
      if (!tread || tread->ground != wheel.ground) {
        remove_joint(wheel.joint);
      }
    }
    if (tread) {
      set_down(state, vehicle.definition.chassis, wheel, *tread);
      state.joints[wheel.joint.index].impulse = impulse;
    } else {
      spin_freely(tyre, seconds);
    }
    wheel.angle = std::remainder(wheel.angle + tyre.spin * seconds, static_cast<float>(2 * pi));
  }
}

}  // namespace apsis::physics
