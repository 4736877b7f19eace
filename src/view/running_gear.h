#pragma once

#include <vector>

#include "render/renderer.h"
#include "world/pose_history.h"

namespace apsis::view {

/// Keeps objects in the renderer for what joins bodies to each other and to the ground: the wheels
/// of vehicles, and rods, ropes and springs.
class RunningGear {
 public:
  /// Both must outlive it.
  RunningGear(const world::World& world, render::Renderer& renderer);
  RunningGear(const RunningGear&) = delete;
  RunningGear& operator=(const RunningGear&) = delete;
  ~RunningGear();

  /// Puts the objects `fraction` of the way through the last step.
  void place(const world::PoseHistory& history, double fraction);

 private:
  /// A joint between two points that are apart.
  struct Tether {
    Entity entity;

    /// In the coordinates of the entities that it joins.
    DVec3 on_a;
    DVec3 on_b;

    /// In metres.
    double length;
  };

  void add_tether(const Tether& tether, const world::PoseHistory& history, double fraction);

  const world::World& world_;
  render::Renderer& renderer_;
  std::vector<Tether> tethers_;
  std::vector<render::Object> parts_;
  std::vector<render::ObjectId> ids_;
};

}  // namespace apsis::view
