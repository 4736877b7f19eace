#include "world/report.h"

#include "documents/json.h"
#include "entities/schema.h"
#include "space/events.h"
#include "space/joints/joint.h"

namespace apsis::world {
namespace {

std::string entity_json(const World& world, Entity entity, Entity viewer) {
  documents::JsonObject object([&](Entity named) { return world.id_of(named); });
  const space::Kinematics seen = world.kinematics(entity, viewer);
  object.add("position", seen.pose.position);
  object.add("rotation", seen.pose.rotation);
  object.add("velocity", seen.velocity);
  object.add("angular_velocity", seen.angular_velocity);
  object.add("asleep", world.is_asleep(entity));
  if (world.store().find<space::Character>(entity) != nullptr) {
    object.add("grounded", world.is_grounded(entity));
  }
  if (world.store().find<space::Joint>(entity) != nullptr) {
    const DQuat axes = viewer ? conjugate(world.in_site(viewer).pose.rotation)
                              : world.site_in_root().pose.rotation;
    object.add("joint_state", space::joint_state(world.store(), entity, axes));
  }
  if (world.store().find<space::Vehicle>(entity) != nullptr) {
    object.add("wheels", space::wheel_states(world.store(), entity));
  }
  for (const entities::Schema::Component& component : schema().components()) {
    const Type& type = *component.type;
    const void* value = world.store().column(type).find_value(entity);
    if (component.role == entities::Role::core) {
      object.add_fields(type.fields(), value);
    } else if (value != nullptr) {
      object.add(type.name, type, value);
    }
  }
  return object.text();
}

}  // namespace

void StepTimer::step(World& world, Jobs& jobs, const Inputs& inputs) {
  const auto start = std::chrono::steady_clock::now();
  world.step(jobs, inputs);
  if (steps_++ > 0) {
    total_ += std::chrono::steady_clock::now() - start;
  }
}

double StepTimer::mean_milliseconds() const {
  const std::chrono::duration<double, std::milli> total = total_;
  return steps_ > 1 ? total.count() / static_cast<double>(steps_ - 1) : 0;
}

void log_events(const World& world, Entity viewer, std::vector<std::string>& log) {
  const auto start = [&](const auto& kind, Entity a, Entity b) {
    documents::JsonObject object([&](Entity named) { return world.id_of(named); });
    object.add("step", static_cast<double>(world.steps()));
    object.add("kind", kind);
    object.add("a", a);
    object.add("b", b);
    return object;
  };
  for (const space::Touch& touch : world.store().events<space::Touch>()) {
    log.push_back(start(touch.kind, touch.a, touch.b).text());
  }
  for (const auto [entity] : world.store().events<space::JointBroke>()) {
    const space::Joint& joint = *world.store().find<space::Joint>(entity);
    documents::JsonObject object = start(std::string("break"), joint.a, joint.b);
    object.add("joint", entity);
    log.push_back(object.text());
  }
  for (const space::Impact& impact : world.store().events<space::Impact>()) {
    const Pose site = viewer ? world.in_site(viewer).pose.inverse() : world.site_in_root().pose;
    documents::JsonObject object = start(std::string("impact"), impact.a, impact.b);
    object.add("point", site.to_outer(impact.point));
    object.add("normal", Vec3(site.rotation * DVec3(impact.normal)));
    object.add("speed", impact.speed);
    object.add("impulse", impact.impulse);
    log.push_back(object.text());
  }
}

void write_report(const World& world, const Report& report,
                  FunctionRef<void(std::string_view)> write) {
  write(fmt::format(
      "{{\n  \"steps\": {},\n  \"time\": {},\n  \"hash\": \"{:016x}\",\n  \"step_ms\": {},\n"
      "  \"entities\": {{",
      world.steps(), world.time(), world.hash(), report.step_ms));
  std::string_view separator = "\n";
  for (const Entity entity : world.entities()) {
    write(fmt::format("{}    {}: {}", separator, documents::json_string(world.id_of(entity)),
                      entity_json(world, entity, report.viewer)));
    separator = ",\n";
  }
  write("\n  },\n");
  if (report.events) {
    write("  \"events\": [");
    separator = "\n";
    for (const std::string& event : *report.events) {
      write(fmt::format("{}    {}", separator, event));
      separator = ",\n";
    }
    write("\n  ],\n");
  }
  write("  \"state\": {}\n}\n");
}

}  // namespace apsis::world
