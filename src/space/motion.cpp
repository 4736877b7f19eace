#include "space/motion.h"

#include "space/body.h"
#include "space/body_definitions.h"
#include "space/forces/drag.h"
#include "space/hierarchy.h"
#include "space/parts.h"
#include "space/place.h"
#include "space/settings.h"
#include "space/site.h"
#include "space/site_choice.h"

namespace apsis::space {
namespace {

using entities::Problems;
using entities::Store;

void place_as_written(Store& store, Entity entity, Entity above, const physics::Shape& shape) {
  const Place& place = *store.find<Place>(entity);
  const Body* body = store.find<Body>(entity);
  const Vec3 center = shape ? shape.center_of_mass() : Vec3(0);
  auto& site = store.state<Site>();
  site.placements[entity.index] = {.above = above, .center = center, .path = entity.index};
  site.path(entity).written = {{place.position, place.rotation},
                               body != nullptr ? body->velocity : DVec3(0),
                               body != nullptr ? body->angular_velocity : DVec3(0),
                               DVec3(center)};
}

Drive drive_under(const Site& site, Entity above) {
  const bool is_straight =
      !above || (site[above].drive == Drive::steady && !site.path(above).start.is_turning());
  return is_straight ? Drive::steady : Drive::carried;
}

/// Refuses a body that one physics world cannot simulate rightly.
Result<> check_supported(const Site& site, Entity entity) {
  const auto is_far = [&](Entity one) {
    return length(site.path(one).start.pose.position) > site_reach;
  };
  if (site[entity].drive == Drive::dynamic && is_far(entity)) {
    return failure(
        "this body is more than {:g} m from most of the scene's dynamic bodies, which "
        "is too far to simulate precisely",
        site_reach);
  }
  for (Entity link = entity; site[link].drive == Drive::carried; link = site[link].above) {
    if (is_far(site[link].above) && !is_far(entity)) {
      return failure(
          "this collider turns with a frame more than {:g} m away, which is too far to "
          "simulate precisely",
          site_reach);
    }
  }
  return {};
}

/// Gives each entity its drive, and each dynamic body its start.
void choose_drives(Store& store, std::span<const Entity> order,
                   std::span<physics::BodyDefinition> bodies, Problems& problems) {
  auto& site = store.state<Site>();
  for (const Entity entity : order) {
    physics::BodyDefinition& body = bodies[entity.index];
    const bool is_dynamic = body.motion == physics::Motion::dynamic;
    Placement& placement = site.placements[entity.index];
    placement.drive = is_dynamic ? Drive::dynamic : drive_under(site, placement.above);
    if (is_dynamic) {
      site.set_start(entity, body);
    } else if (!site.is_at_rest(entity)) {
      site.moving.push_back(entity);
    }
    if (const Result<> supported =
            is_dynamic || body.shape ? check_supported(site, entity) : Result<>();
        !supported) {
      problems.push_back({entity, is_dynamic ? "body" : "collider", supported.error().message});
    }
  }
}

void add_bodies(Store& store, std::span<const Entity> order,
                std::span<physics::BodyDefinition> bodies, Problems& problems) {
  auto& site = store.state<Site>();
  for (const Entity entity : order) {
    physics::BodyDefinition& body = bodies[entity.index];
    const bool is_dynamic = body.motion == physics::Motion::dynamic;
    if (!is_dynamic && !body.shape) {
      continue;
    }
    if (drag_on(store, entity)) {
      body.linear_damping = 0;
    }
    if (const Result<> added = site.add_body(entity, body); !added) {
      problems.push_back({entity, is_dynamic ? "body" : "collider", added.error().message});
    }
  }
}

void start_site(Store& store, Problems& problems) {
  const auto& settings = store.state<Settings>();
  const Hierarchy hierarchy = find_hierarchy(store, problems);
  std::vector<physics::BodyDefinition> bodies = define_bodies(store, problems);

  auto& site = store.state<Site>();
  site.step_rate = settings.step_rate;
  site.physics = physics::World(settings);
  site.placements.resize(store.slot_count());
  site.paths.resize(store.slot_count());
  for (const Entity entity : hierarchy.order) {
    place_as_written(store, entity, hierarchy.above[entity.index], bodies[entity.index].shape);
  }
  const std::vector<CarriedPart> parts = take_parts(store, hierarchy.order, bodies, problems);
  choose_site(site, hierarchy.order, bodies);
  choose_drives(store, hierarchy.order, bodies, problems);
  site.drop_dynamic_paths();
  add_bodies(store, hierarchy.order, bodies, problems);
  weld_parts(store, parts, problems);
}

void steer_bodies(Store& store, Jobs& /*jobs*/) {
  store.state<Site>().steer();
}

void step_bodies(Store& store, Jobs& jobs) {
  auto& site = store.state<Site>();
  site.physics.step(1 / site.step_rate, jobs);
  ++site.steps;
}

}  // namespace

void add_motion(entities::Schema& schema) {
  schema.add_component<Place>(entities::Role::core);
  schema.add_component<Collider>();
  schema.add_component<Body>();
  schema.add_component<Lock>();
  schema.add_state<Settings>();
  schema.add_state<Site>();
  schema.add_starter(start_site);
  schema.add_stage(entities::Phase::forces, steer_bodies);
  schema.add_stage(entities::Phase::motion, step_bodies);
}

}  // namespace apsis::space
