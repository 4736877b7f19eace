#pragma once

#include <optional>
#include <vector>

#include "view/character_camera.h"
#include "view/chase_camera.h"
#include "view/orbit_camera.h"

namespace apsis::view {

/// The moment that a frame shows.
struct Moment {
  /// How far through the last step, from 0 to 1.
  double fraction = 1;

  /// Since the last frame.
  double seconds = 0;

  /// How much farther to the left the player has turned than the character has by now, in radians.
  /// Showing it at once keeps the mouse from lagging by a step.
  double turn_ahead = 0;
};

/// The places that a scene can be seen from, and which is in use: behind the player, the player's
/// eyes and each `camera`, or else behind the first vehicle, or else an orbit round the scene.
class Viewpoints {
 public:
  /// Starts at the first `camera` that is active, if there is one.
  explicit Viewpoints(const world::World& world);

  /// The first character in the scene; none if it has none.
  Entity player() const { return player_; }

  /// The first vehicle in a scene with no character; otherwise none.
  Entity vehicle() const { return vehicle_; }

  void next();

  /// False, changing nothing, if `entity` has no `camera`.
  bool choose_camera(Entity entity);

  /// The player's character takes no notice of `turn` or `zoom`; the world turns it.
  void look(const Look& look);

  /// Call it for each frame. `aspect` is the picture's width over its height.
  Shot shoot(const world::World& world, const world::PoseHistory& history, const Moment& moment,
             double aspect);

  /// Where `entity` is shown.
  Pose pose_of(Entity entity, const world::PoseHistory& history, const Moment& moment) const;

 private:
  Entity player_;
  std::optional<CharacterCamera> follower_;
  Entity vehicle_;
  std::optional<ChaseCamera> chaser_;
  std::optional<OrbitCamera> orbit_;
  std::vector<Entity> cameras_;

  /// An index into `cameras_`, or their count for the follower, the chaser or the orbit.
  size_t chosen_;
};

}  // namespace apsis::view
