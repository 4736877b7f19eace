#include "space/forces/gravity_field.h"

#include <algorithm>
#include <tuple>

#include "physics/shapes/geometry.h"

namespace apsis::space {

GravityField::GravityField(const entities::Store& store, entities::Problems& problems) {
  const auto& settings = store.state<Settings>();
  const auto& site = store.state<Site>();
  outside_ = conjugate(site.in_root.pose.rotation) * settings.gravity;
  // The lead at which `physics::World::sample_gravity` samples, so that sleepers agree with it.
  lead_ = settings.step_seconds() * (settings.substeps - 1) / (2 * settings.substeps);

  ShapeCache shapes;
  store.column<Gravity>().for_each([&](Entity entity, const Gravity& gravity) {
    if (const auto region = gravity.region ? shapes.cook(*gravity.region) : physics::Shape()) {
      add_volume(site, entity, gravity, *region);
    } else {
      problems.push_back({entity, "gravity.region", region.error().message});
    }
  });
  // Those that add go first, so that one that replaces does not hide those of its own priority.
  std::ranges::sort(volumes_, {}, [](const Volume& volume) {
    return std::tuple(-int64_t{volume.priority}, volume.blend != Blend::add, volume.entity);
  });
  varies_ = !std::ranges::all_of(volumes_, is_same_everywhere);
}

void GravityField::add_volume(const Site& site, Entity entity, const Gravity& gravity,
                              const physics::Shape& region) {
  const Kinematics start = site.kinematics(entity);
  Volume volume{.now = start.pose,
                .ahead = start.after(lead_).pose,
                .region = region,
                .kind = gravity.field,
                .blend = gravity.blend,
                .priority = gravity.priority,
                .entity = entity,
                .carrier = site.dynamic_carrier(entity)};
  if (region) {
    const physics::Geometry& geometry = region.geometry();
    const double reach =
        1.001 * (length(geometry.principal.position) + geometry.core_radius + geometry.radius);
    volume.reach_squared = reach * reach;
  }
  volumes_.push_back(volume);
}

void GravityField::follow(const Site& site) {
  has_changed_ = false;
  for (Volume& volume : volumes_) {
    if (site.is_at_rest(volume.entity)) {
      continue;
    }
    const Kinematics now = site.kinematics(volume.entity);
    const Pose ahead = now.after(lead_).pose;
    has_changed_ |= ahead.rotation != volume.ahead.rotation ||
                    (ahead.position != volume.ahead.position && !is_same_everywhere(volume));
    volume.now = now.pose;
    volume.ahead = ahead;
  }
}

bool GravityField::is_same_everywhere(const Volume& volume) {
  return !volume.region && std::holds_alternative<Uniform>(volume.kind);
}

DVec3 GravityField::sum(const DVec3& point, Pose Volume::* when, Entity pulled) const {
  DVec3 total(0);
  for (const Volume& volume : volumes_) {
    const Pose& pose = volume.*when;
    const DVec3 offset = point - pose.position;
    if (length_squared(offset) > volume.reach_squared || (pulled && pulled == volume.carrier) ||
        (volume.region && !volume.region.contains(Vec3(conjugate(pose.rotation) * offset)))) {
      continue;
    }
    total +=
        std::visit([&](const auto& kind) { return kind.at(offset, pose.rotation); }, volume.kind);
    if (volume.blend == Blend::replace) {
      return total;
    }
  }
  return total + outside_;
}

}  // namespace apsis::space
