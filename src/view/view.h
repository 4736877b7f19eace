#pragma once

#include <deque>

#include "view/figure.h"
#include "view/models.h"
#include "view/running_gear.h"
#include "view/viewpoints.h"

namespace apsis::view {

/// Shows a world through a renderer, between its last two steps. It only reads the world, and works
/// in the coordinates of its site, so a scene that is far away or fast draws as any other does.
class View {
 public:
  /// Both must outlive it. Make a new one after restoring a snapshot.
  View(const world::World& world, render::Renderer& renderer);

  Viewpoints& viewpoints() { return viewpoints_; }

  /// Call it after every step.
  void record_step();

  /// Moves the camera and the objects on to `moment`, for a picture of `size` pixels.
  void update(const Moment& moment, glm::ivec2 size);

  /// Draws what the last `update` arranged.
  Result<render::DrawCounts> draw();

  const Shot& shot() const { return shot_; }

 private:
  const world::World& world_;
  render::Renderer& renderer_;
  world::PoseHistory history_;
  Viewpoints viewpoints_;
  Models models_;
  RunningGear gear_;
  std::deque<Figure> figures_;

  Shot shot_;
  DVec3 first_up_;
  render::Environment environment_;
  glm::ivec2 size_{0};
};

}  // namespace apsis::view
