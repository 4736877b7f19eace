#include "physics/joints/breakage.h"

#include <algorithm>

#include "physics/step/boxes.h"
#include "physics/welds/riding.h"

namespace apsis::physics {
namespace {

/// The part of its load that a joint can bear, up to 1.
float part_borne(const Joint& joint) {
  const auto part = [](const Vec3& load, double strength) {
    const double size = length(DVec3(load));
    return size > strength ? static_cast<float>(strength / size) : 1;
  };
  return std::min(part(joint.force, joint.strength.force),
                  part(joint.torque, joint.strength.torque));
}

/// By body, the least part borne by a broken joint that acts on it. An assembly that is anchored
/// does not move, so its joints act on whatever bears on it.
std::vector<float> parts_by_body(const State& state) {
  std::vector<float> parts(state.bodies.size(), 1);
  const auto lower = [&](uint32_t body, float part) {
    parts[state.carriers[body]] = std::min(parts[state.carriers[body]], part);
  };
  std::vector<float> by_assembly(state.assemblies.size(), 1);
  for (const BrokenJoint& broken : state.joint_tables.broken) {
    const float part = part_borne(state.joints[broken.joint.index]);
    for (const uint32_t body : {broken.a.index, broken.b.index}) {
      lower(body, part);
      if (state.traits[body].is_anchored && state.is_weld(broken.joint.index)) {
        float& least = by_assembly[state.seats[body].assembly];
        least = std::min(least, part);
      }
    }
  }
  for (size_t index = 0; index < by_assembly.size(); ++index) {
    if (const float part = by_assembly[index]; part < 1) {
      for (const Assembly::Member& member : state.assemblies[index].members) {
        state.body_joints.for_each(member.body,
                                   [&](uint32_t /*joint*/, uint32_t other) { lower(other, part); });
        state.body_pairs.for_each(member.body, [&](uint32_t pair, uint32_t other) {
          lower(other, state.pairs[pair].contact_count > 0 ? part : 1);
        });
      }
    }
  }
  return parts;
}

}  // namespace

void Breakage::note_velocities(const State& state, const Plan& plan) {
  unhindered_.clear();
  if (state.joint_tables.breakable.entries().empty()) {
    return;
  }
  for (const uint32_t index : plan.bodies()) {
    const Body& body = state.bodies[index];
    const Vec3 acceleration = body.gravity + state.pushes[index].force / state.traits[index].mass;
    unhindered_.push_back({body.velocity + acceleration * static_cast<float>(state.step_seconds),
                           body.angular_velocity});
  }
}

void Breakage::find(State& state, const Plan& plan) const {
  std::vector<BrokenJoint>& broken = state.joint_tables.broken;
  broken.clear();
  for (const auto [index] : state.joint_tables.breakable.entries()) {
    if (const Joint& joint = state.joints[index]; part_borne(joint) < 1) {
      broken.push_back({state.joint_ids.at(index),
                        state.body_ids.at(joint.body_a),
                        state.body_ids.at(joint.body_b),
                        {joint.force, joint.torque}});
    }
  }
  if (broken.empty()) {
    return;
  }
  std::ranges::sort(broken, {}, &BrokenJoint::joint);

  const std::vector<float> parts = parts_by_body(state);
  for (const Island& island : plan.islands()) {
    const std::span bodies = plan.bodies().subspan(island.first_body, island.body_count);
    float part = 1;
    for (const uint32_t body : bodies) {
      part = std::min(part, parts[body]);
    }
    if (part == 1 || !state.awake.contains(bodies.front())) {
      continue;
    }
    for (size_t place = 0; place < bodies.size(); ++place) {
      const Unhindered& unhindered = unhindered_[island.first_body + place];
      Body& body = state.bodies[bodies[place]];
      body.velocity = mix(unhindered.velocity, body.velocity, part);
      body.angular_velocity = mix(unhindered.angular_velocity, body.angular_velocity, part);
      body.mean_spin = body.angular_velocity;
      if (body.lock > 0) {
        body.velocity = state.locks[static_cast<uint32_t>(body.lock)].free_part(body.velocity);
      }
      update_box(state, bodies[place]);
      state.for_each_assembly_led_by(
          bodies[place], [&](const Assembly& assembly) { bring_members(state, assembly); });
    }
  }
}

}  // namespace apsis::physics
