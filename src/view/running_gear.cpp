#include "view/running_gear.h"

#include <algorithm>

#include "space/joints/joint.h"
#include "space/joints/vehicle.h"
#include "view/shot.h"
#include "world/presentation.h"

namespace apsis::view {
namespace {

constexpr render::Material rubber{.color = Vec3(0.025F), .roughness = 0.9F};
constexpr render::Material steel{.color = Vec3(0.5F, 0.52F, 0.56F), .roughness = 0.35F};
constexpr render::Material dark_steel{.color = Vec3(0.07F), .roughness = 0.5F};
constexpr render::Material hemp{.color = Vec3(0.5F, 0.34F, 0.15F)};

bool is_hidden(const world::World& world, Entity entity) {
  const auto* model = world.store().find<world::Model>(entity);
  return model != nullptr && !model->visible;
}

/// `pose` has the axle along its x.
void add_wheel(std::vector<render::Object>& parts, const Pose& pose, float radius) {
  const Pose disc = pose.to_outer(Pose{DVec3(0), rotation_by({0, 0, pi / 2})});
  parts.push_back({render::Cylinder{radius, 0.36F * radius}, disc, rubber});
  parts.push_back({render::Cylinder{0.62F * radius, 0.37F * radius}, disc, dark_steel});
  parts.push_back({render::Cylinder{0.2F * radius, 0.43F * radius}, disc, steel});
  for (int spoke = 0; spoke < 3; ++spoke) {
    parts.push_back({render::Box{Vec3(0.39F, 0.61F, 0.07F) * radius},
                     pose.to_outer(Pose{DVec3(0), rotation_by({spoke * pi / 3, 0, 0})}), steel});
  }
}

/// A wire through `point_at(part)`, for parts from 0 to 1.
void add_wire(std::vector<render::Object>& parts, int pieces, double radius,
              const render::Material& material, FunctionRef<DVec3(double)> point_at) {
  for (int piece = 0; piece < pieces; ++piece) {
    const DVec3 from = point_at(1.0 * piece / pieces);
    const DVec3 to = point_at((piece + 1.0) / pieces);
    parts.push_back(
        {render::Capsule{static_cast<float>(radius), static_cast<float>(distance(from, to) / 2)},
         {(from + to) / 2.0, upright(direction_or(to - from, DVec3(0, 1, 0)))},
         material});
  }
}

}  // namespace

RunningGear::RunningGear(const world::World& world, render::Renderer& renderer)
    : world_(world), renderer_(renderer) {
  const physics::World& physics = world.physics();
  world.store().column<space::Joint>().for_each([&](Entity entity, const space::Joint& joint) {
    const physics::JointId id = space::joint_of(world.store(), entity);
    if (id && physics.kind(id) == physics::JointKind::distance && !is_hidden(world, entity)) {
      const auto [on_a, on_b] = physics.joint_frames(id);
      const physics::Freedom freedom = physics.freedom(id);
      tethers_.push_back({entity, world.in_site(joint.a).pose.to_local(on_a.position),
                          world.in_site(joint.b).pose.to_local(on_b.position),
                          freedom.most < physics::unlimited
                              ? freedom.most
                              : std::max<double>(freedom.spring.rest, physics.joint_position(id))});
    }
  });
}

RunningGear::~RunningGear() {
  for (const render::ObjectId id : ids_) {
    renderer_.remove(id);
  }
}

void RunningGear::add_tether(const Tether& tether, const world::PoseHistory& history,
                             double fraction) {
  const space::Joint& joint = *world_.store().find<space::Joint>(tether.entity);
  const DVec3 start = history.between(joint.a, fraction).to_outer(tether.on_a);
  const DVec3 span = history.between(joint.b, fraction).to_outer(tether.on_b) - start;
  const double radius = std::max(0.015 * std::sqrt(tether.length), 1e-4);
  if (std::holds_alternative<space::Rope>(joint.constraint)) {
    // Slack hangs in a parabola of about the rope's length.
    const double slack = std::max(tether.length - length(span), 0.0);
    const double sag = std::sqrt(slack * (0.375 * length(span) + 0.25 * slack));
    const DVec3 down = -up_against(world_.gravity_at(start));
    add_wire(parts_, 12, radius, hemp, [&](double part) {
      return start + span * part + down * (4 * sag * part * (1 - part));
    });
  } else if (std::holds_alternative<space::Coil>(joint.constraint)) {
    constexpr int turns = 9;
    const DQuat axes = upright(direction_or(-span, DVec3(0, 1, 0)));
    add_wire(parts_, 10 * turns, radius, steel, [&](double part) {
      const double width = 8 * radius * std::min(1.0, 20 * std::min(part, 1 - part));
      const double angle = 2 * pi * turns * part;
      return start + span * part + axes * DVec3(cosine(angle), 0, sine(angle)) * width;
    });
  } else {
    add_wire(parts_, 1, radius, steel, [&](double part) { return start + span * part; });
  }
}

void RunningGear::place(const world::PoseHistory& history, double fraction) {
  const entities::Store& store = world_.store();
  parts_.clear();
  store.column<space::Vehicle>().for_each([&](Entity entity, const space::Vehicle& vehicle) {
    const Pose chassis = history.between(entity, fraction);
    const double early = world_.is_asleep(entity) ? 0 : (1 - fraction) * world_.step_seconds();
    const std::vector<space::WheelState> wheels = space::wheel_states(store, entity);
    for (size_t index = 0; index < wheels.size(); ++index) {
      Pose pose = to_doubles(wheels[index].pose);
      pose.rotation *= rotation_by({wheels[index].spin * early, 0, 0});
      add_wheel(parts_, chassis.to_outer(pose), vehicle.wheels[index].radius);
      const DVec3 root(0, vehicle.wheels[index].position.y + vehicle.wheels[index].travel,
                       pose.position.z);
      add_wire(parts_, 1, 0.12 * vehicle.wheels[index].radius, dark_steel,
               [&](double part) { return chassis.to_outer(mix(root, pose.position, part)); });
    }
  });
  for (const Tether& tether : tethers_) {
    if (space::joint_of(store, tether.entity)) {
      add_tether(tether, history, fraction);
    }
  }

  for (; ids_.size() > parts_.size(); ids_.pop_back()) {
    renderer_.remove(ids_.back());
  }
  for (size_t index = 0; index < parts_.size(); ++index) {
    if (index < ids_.size()) {
      renderer_.update(ids_[index], parts_[index]);
    } else {
      ids_.push_back(renderer_.add(parts_[index]));
    }
  }
}

}  // namespace apsis::view
