#pragma once

#include <limits>
#include <vector>

#include "entities/schema.h"
#include "space/forces/gravity.h"
#include "space/site.h"

namespace apsis::space {

/// A scene's gravity volumes and `settings.gravity`, as one field in the site's coordinates.
class GravityField {
 public:
  GravityField() = default;
  GravityField(const entities::Store& store, entities::Problems& problems);

  /// The acceleration at a point now.
  DVec3 at(const DVec3& point) const { return sum(point, &Volume::now, {}); }

  /// Where the coming step samples the field for a body.
  DVec3 sample_point(const DVec3& center, const Vec3& velocity) const {
    return center + DVec3(velocity) * lead_;
  }

  /// What the coming step gives to `entity`, which it samples at `point`.
  DVec3 for_step(Entity entity, const DVec3& point) const {
    return sum(point, &Volume::ahead, entity);
  }

  /// Moves the volumes to where their entities are.
  void follow(const Site& site);

  /// Whether the acceleration depends on the point.
  bool varies() const { return varies_; }

  /// Whether the last `follow` changed the field.
  bool has_changed() const { return has_changed_; }

 private:
  struct Volume {
    /// Its pose now, and at the moment when the coming step samples it.
    Pose now;
    Pose ahead;

    /// The square of a distance from its origin that the region lies within.
    double reach_squared = std::numeric_limits<double>::infinity();
    physics::Shape region;

    GravityKind kind;
    Blend blend = Blend::replace;
    int32_t priority = 0;
    Entity entity;

    /// The dynamic body that carries it, which it does not pull.
    Entity carrier;
  };

  static bool is_same_everywhere(const Volume& volume);
  void add_volume(const Site& site, Entity entity, const Gravity& gravity,
                  const physics::Shape& region);
  DVec3 sum(const DVec3& point, Pose Volume::* when, Entity pulled) const;

  /// In the order in which they apply.
  std::vector<Volume> volumes_;
  DVec3 outside_{0};

  /// How far into a step gravity is sampled, in seconds.
  double lead_ = 0;

  bool varies_ = false;
  bool has_changed_ = false;
};

}  // namespace apsis::space
