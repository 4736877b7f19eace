#include "space/parts.h"

#include <algorithm>
#include <map>

#include "space/body.h"
#include "space/character.h"
#include "space/site.h"

namespace apsis::space {
namespace {

using entities::Store;
using physics::BodyDefinition;

/// The share of the whole's mass that goes to a piece with no substance, since each needs some.
constexpr double token_share = 1e-7;

double solid_mass(const BodyDefinition& piece) {
  return piece.shape && !piece.filter.is_sensor ? double{piece.density} * piece.shape.volume() : 0;
}

/// None if a kinematic body on the way moves `entity` against `carrier`.
std::optional<Pose> pose_on(const Site& site, Entity carrier, Entity entity) {
  Pose pose;
  for (; entity != carrier; entity = site[entity].above) {
    const Kinematics& written = site.path(entity).written;
    if (written.velocity != DVec3(0) || written.is_turning()) {
      return std::nullopt;
    }
    pose = written.pose.to_outer(pose);
  }
  return pose;
}

/// Gives each piece its mass, and the carrier's placement the mass and centre of the whole.
void share_mass(Store& store, Entity entity, BodyDefinition& carrier,
                std::span<BodyDefinition* const> parts) {
  auto& site = store.state<Site>();
  Placement& placement = site.placements[entity.index];
  double solid = solid_mass(carrier);
  DVec3 moment = DVec3(placement.center) * solid;
  for (const BodyDefinition* part : parts) {
    solid += solid_mass(*part);
    moment += part->pose.to_outer(DVec3(part->shape.center_of_mass())) * solid_mass(*part);
  }
  // A character's motor is tuned to its capsule, so its parts weigh nothing.
  if (solid == 0 || store.find<Character>(entity) != nullptr) {
    const float whole = carrier.mass > 0 ? carrier.mass : carrier.density * carrier.shape.volume();
    for (BodyDefinition* part : parts) {
      part->mass = static_cast<float>(whole * token_share);
    }
    return;
  }
  placement.whole_mass = store.find<Body>(entity)->mass.value_or(static_cast<float>(solid));
  placement.center = Vec3(moment / solid);
  site.path(entity).written.center = DVec3(placement.center);
  const auto weigh = [&](BodyDefinition* piece) {
    piece->mass = placement.whole_mass *
                  static_cast<float>(std::max(solid_mass(*piece) / solid, token_share));
  };
  weigh(&carrier);
  std::ranges::for_each(parts, weigh);
}

}  // namespace

std::vector<CarriedPart> take_parts(Store& store, std::span<const Entity> order,
                                    std::span<BodyDefinition> bodies,
                                    entities::Problems& problems) {
  const auto& site = store.state<Site>();
  std::vector<Entity> carriers(bodies.size());
  std::vector<CarriedPart> parts;
  for (const Entity entity : order) {
    Entity& carrier = carriers[entity.index];
    BodyDefinition& body = bodies[entity.index];
    if (body.motion == physics::Motion::dynamic) {
      carrier = entity;
    } else if (const Entity above = site[entity].above) {
      carrier = carriers[above.index];
    }
    if (!carrier || carrier == entity || !body.shape) {
      continue;
    }
    CarriedPart part{entity, std::exchange(body, {.motion = physics::Motion::fixed})};
    if (const std::optional<Pose> pose = pose_on(site, carrier, entity)) {
      part.definition.pose = *pose;
      parts.push_back(std::move(part));
    } else {
      problems.push_back({entity, "collider",
                          "this collider moves against the dynamic body that carries it; give it "
                          "a dynamic `body` and a `joint` with a motor"});
    }
  }

  std::map<Entity, std::vector<BodyDefinition*>> by_carrier;
  for (CarriedPart& part : parts) {
    by_carrier[carriers[part.entity.index]].push_back(&part.definition);
  }
  for (const auto& [entity, carried] : by_carrier) {
    share_mass(store, entity, bodies[entity.index], carried);
  }
  return parts;
}

void weld_parts(Store& store, std::span<const CarriedPart> parts, entities::Problems& problems) {
  auto& site = store.state<Site>();
  for (auto [entity, definition] : parts) {
    const physics::BodyId carrier = site[site.dynamic_carrier(entity)].body;
    if (!carrier) {
      continue;  // That is a problem of its own.
    }
    const BodyDefinition whole = site.physics.definition(carrier);
    definition.linear_damping = whole.linear_damping;
    definition.angular_damping = whole.angular_damping;
    const auto welded = site.add_body(entity, definition).and_then([&] {
      return site.physics.add_joint({.kind = physics::JointKind::fixed,
                                     .a = carrier,
                                     .b = site[entity].body,
                                     .anchor = site.physics.center_of_mass(site[entity].body)});
    });
    if (!welded) {
      problems.push_back({entity, "collider", welded.error().message});
    }
  }
}

}  // namespace apsis::space
