#pragma once

#include <vector>

#include "render/renderer.h"
#include "view/astronaut.h"
#include "world/world.h"

namespace apsis::view {

/// Keeps an astronaut in the renderer that walks as a character does.
class Figure {
 public:
  /// `renderer` must outlive it.
  Figure(const world::World& world, Entity character, render::Renderer& renderer);
  Figure(const Figure&) = delete;
  Figure& operator=(const Figure&) = delete;
  ~Figure();

  Entity character() const { return character_; }

  /// Stands it at `pose`, `seconds` after the last call. Only its shadow shows if it is so close
  /// to `eye` as to fill the picture.
  void place(const world::World& world, const Pose& pose, const DVec3& eye, double seconds);

 private:
  DVec3 velocity_over_ground(const world::World& world);

  render::Renderer& renderer_;
  Entity character_;
  space::Character settings_;
  render::Material suit_;
  std::vector<render::ObjectId> parts_;
  Gait gait_;

  /// That of what it last stood on.
  DVec3 ground_velocity_;
};

}  // namespace apsis::view
