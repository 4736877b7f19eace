#include "space/gravity.h"

#include <algorithm>
#include <tuple>

#include "physics/shapes/geometry.h"
#include "space/body.h"
#include "space/character.h"
#include "space/place.h"
#include "space/site.h"

namespace apsis::space {
namespace {

using entities::Store;

struct Volume {
  bool holds(const DVec3& point) const { return !region || region.contains(Vec3(point)); }

  Entity entity;

  /// The dynamic body that carries it, which it does not pull.
  Entity carrier;
  Gravity gravity;
  physics::Shape region;

  /// The square of a distance from its origin that the region lies within.
  double reach_squared = std::numeric_limits<double>::infinity();

  /// Its pose now, and at the moment when the coming step samples it.
  Pose now;
  Pose ahead;
};

/// The scene's gravity in the site's coordinates. All of it follows from the components.
struct GravityState {
  void hash_into(Hasher& /*hasher*/) const {}

  DVec3 at(const DVec3& point, Pose Volume::* when, Entity pulled) const {
    DVec3 sum(0);
    for (const Volume& volume : volumes) {
      const Pose& pose = volume.*when;
      if (length_squared(point - pose.position) > volume.reach_squared ||
          (pulled && pulled == volume.carrier)) {
        continue;
      }
      if (const DVec3 local = pose.to_local(point); volume.holds(local)) {
        const auto pull = [&](const auto& field) { return field.at(local); };
        sum += pose.rotation * std::visit(pull, volume.gravity.field);
        if (volume.gravity.blend == Blend::replace) {
          return sum;
        }
      }
    }
    return sum + outside;
  }

  /// In the order in which they apply.
  std::vector<Volume> volumes;
  DVec3 outside{0};

  /// How far into a step gravity is sampled, in seconds.
  double lead = 0;

  /// Whether what a body is given depends on where it is, or when.
  bool varies = false;

  /// Whether a volume moved in the last step, which sleeping bodies must feel too.
  bool has_moved = false;

  /// Whether some body has damping towards a frame that moves in the site.
  bool has_drag = false;
};

/// The entity that damping brings `entity` to rest in; none for the root.
Entity rest_frame(const Store& store, const Site& site, Entity entity) {
  while (site[entity].above && store.find<Place>(entity)->parent) {
    entity = site[entity].above;
  }
  return site[entity].above;
}

/// The physics world damps towards its own rest. This is the pull that makes up the difference.
DVec3 drag(const Store& store, const Site& site, Entity entity, const DVec3& point) {
  const Body* body = store.find<Body>(entity);
  if (body == nullptr || body->linear_damping == 0) {
    return DVec3(0);
  }
  const Entity frame = rest_frame(store, site, entity);
  const Kinematics rest = frame ? site.kinematics(frame) : site.in_root.to_local({});
  return rest.velocity_at(point) * static_cast<double>(body->linear_damping);
}

Vec3 sample(const Store& store, const Site& site, const GravityState& state, Entity entity) {
  const physics::BodyId body = site[entity].body;
  const DVec3 point =
      site.physics.center_of_mass(body) + DVec3(site.physics.velocity(body)) * state.lead;
  const DVec3 pull = state.at(point, &Volume::ahead, entity);
  return Vec3(state.has_drag ? pull + drag(store, site, entity, point) : pull);
}

/// Characters are left to their motors.
void give_gravity(Store& store, bool to_sleepers) {
  auto& site = store.state<Site>();
  const auto& state = store.state<GravityState>();
  const auto& characters = store.column<Character>();
  const auto give = [&](Entity entity) {
    const Placement& placement = site[entity];
    if (placement.drive == Drive::dynamic && placement.body && !characters.find(entity)) {
      site.physics.set_gravity(placement.body, sample(store, site, state, entity));
    }
  };
  if (to_sleepers) {
    std::ranges::for_each(store.column<Body>().entities(), give);
  } else {
    site.physics.for_each_awake([&](physics::BodyId body) { give(site.entity_of(body)); });
  }
}

bool is_same_everywhere(const Volume& volume) {
  return !volume.region && std::holds_alternative<Uniform>(volume.gravity.field);
}

void move_volumes(const Site& site, GravityState& state) {
  state.has_moved = false;
  for (Volume& volume : state.volumes) {
    const Kinematics now = site.kinematics(volume.entity);
    const Pose ahead = now.after(state.lead).pose;
    state.has_moved |= ahead.rotation != volume.ahead.rotation ||
                       (ahead.position != volume.ahead.position && !is_same_everywhere(volume));
    volume.now = now.pose;
    volume.ahead = ahead;
  }
}

std::vector<Volume> gather_volumes(const Store& store, entities::Problems& problems) {
  std::vector<Volume> volumes;
  ShapeCache shapes;
  store.column<Gravity>().for_each([&](Entity entity, const Gravity& gravity) {
    Volume& volume =
        volumes.emplace_back(Volume{entity, store.state<Site>().dynamic_carrier(entity), gravity});
    if (!gravity.region) {
      return;
    }
    if (const Result<physics::Shape>& region = shapes.cook(*gravity.region)) {
      const physics::Geometry& geometry = region->geometry();
      const double reach =
          1.001 * (length(geometry.principal.position) + geometry.core_radius + geometry.radius);
      volume.region = *region;
      volume.reach_squared = reach * reach;
    } else {
      problems.push_back({entity, "gravity.region", region.error().message});
    }
  });
  // Those that add go first, so that one that replaces does not hide those of its own priority.
  std::ranges::sort(volumes, {}, [](const Volume& volume) {
    return std::tuple(-int64_t{volume.gravity.priority}, volume.gravity.blend != Blend::add,
                      volume.entity);
  });
  return volumes;
}

void start_gravity(Store& store, entities::Problems& problems) {
  const auto& settings = store.state<Settings>();
  const auto& site = store.state<Site>();
  auto& state = store.state<GravityState>();
  state.volumes = gather_volumes(store, problems);
  state.outside = conjugate(site.in_root.pose.rotation) * settings.gravity;
  // Sub-steps under one gravity move a body as if it coasted for this long, took the whole kick and
  // coasted on. Sampling there makes the step symplectic, so orbits neither grow nor decay.
  state.lead = settings.step_seconds() * (settings.substeps - 1) / (2 * settings.substeps);
  store.column<Body>().for_each([&](Entity entity, const Body& body) {
    const Entity frame = body.linear_damping > 0 ? rest_frame(store, site, entity) : Entity{};
    const bool is_still = frame ? site[frame].is_at_rest() : site.in_root.velocity == DVec3(0);
    state.has_drag |= body.linear_damping > 0 && !is_still;
  });
  state.varies = state.has_drag || !std::ranges::all_of(state.volumes, is_same_everywhere);
  move_volumes(site, state);
  give_gravity(store, true);
}

void apply_gravity(Store& store, Jobs& /*jobs*/) {
  if (const auto& state = store.state<GravityState>(); state.varies || state.has_moved) {
    give_gravity(store, state.has_moved);
  }
}

void follow_entities(Store& store, Jobs& /*jobs*/) {
  move_volumes(store.state<Site>(), store.state<GravityState>());
}

}  // namespace

DVec3 gravity_at(const Store& store, const DVec3& point) {
  return store.state<GravityState>().at(point, &Volume::now, {});
}

Vec3 gravity_for(const Store& store, Entity entity) {
  return sample(store, store.state<Site>(), store.state<GravityState>(), entity);
}

void add_gravity(entities::Schema& schema) {
  schema.add_component<Gravity>();
  schema.add_state<GravityState>();
  schema.add_starter(start_gravity);
  schema.add_stage(entities::Phase::forces, apply_gravity);
  schema.add_stage(entities::Phase::reactions, follow_entities);
}

}  // namespace apsis::space
