#pragma once

#include <optional>

#include "physics/character/motor.h"

namespace apsis::physics {

/// Ground that a character can stand on.
struct Footing {
  /// How far the foot must rise to rest on the plane through `point`, from `foot`.
  double rise_from(const DVec3& foot, const DVec3& up, double radius) const {
    return (radius - dot(foot - point, normal)) / dot(normal, up);
  }

  BodyId body;
  DVec3 point;

  DVec3 normal;

  /// The foot stands level with an edge that it overhangs, and so does not touch it.
  bool is_edge = false;
};

/// Looks for ground under the ball at the bottom of a character's capsule.
class FootProbe {
 public:
  FootProbe(const World& world, BodyId body, const CharacterSettings& settings, const DVec3& up);

  /// The first ground from `above` over the ball's centre, `foot`, to `below` under it.
  std::optional<Footing> find(const DVec3& foot, double above, double below) const;

 private:
  bool is_level(const Vec3& normal) const;
  std::optional<Footing> ledge_at(const Hit& hit, const DVec3& foot) const;

  const World& world_;
  const CharacterSettings& settings_;
  QueryFilter filter_;
  DVec3 up_;
};

}  // namespace apsis::physics
