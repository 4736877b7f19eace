#pragma once

#include "physics/world.h"

// A character is a dynamic capsule that the motor keeps upright and drives along the ground. So it
// has weight and momentum, pushes bodies as hard as its legs can, and is pushed by them. Its origin
// is at its feet; its local y is up and it faces along its local -z.

namespace apsis::physics {

struct CharacterSettings {
  /// From feet to crown, in metres; at least twice the radius.
  float height = 1.8F;
  float radius = 0.3F;

  /// In kg.
  float mass = 80;

  /// How fast it gains or loses speed on the ground, in m/s². Times the mass, how hard it pushes.
  float acceleration = 30;

  /// How fast it can steer in the air, in m/s².
  float air_acceleration = 6;

  /// The speed at which a jump leaves the ground, in m/s.
  float jump_speed = 5;

  /// The tallest ledge it walks up or down without a jump, in metres.
  float step_height = 0.35F;

  /// The steepest ground it stands on, in radians.
  float max_slope = 0.8F;

  /// The fastest it turns upright when gravity changes direction, in rad/s.
  float righting_speed = 3;
};

/// What the character is asked to do during one step.
struct CharacterInput {
  /// The velocity wanted over the ground, in m/s: x to its right and y forwards.
  Vec2 move{0};

  /// How far to turn to the left, in radians.
  float turn = 0;

  bool jump = false;
};

/// What the motor remembers between steps. Hash and save it with the world.
struct CharacterState {
  /// What it stands on; none in the air.
  BodyId ground;

  /// Where it stands still, in the coordinates of `ground`, when `has_foothold`.
  DVec3 foothold{0};
  bool has_foothold = false;

  /// The velocity of the ground it last stood on. Steering in the air is relative to this.
  Vec3 ground_velocity{0};

  /// The speed along its up that the motor last gave it relative to the ground, in m/s.
  float climb_speed = 0;

  /// How fast it is turning upright, in rad/s.
  float righting_rate = 0;
};

/// The body for a character with its feet at the origin. Set its pose and velocity, then add it.
Result<BodyDefinition> character_body(const CharacterSettings& settings);

/// Drives a body made by `character_body`. Call it before each step, in place of `set_gravity`.
/// With no gravity the character keeps the up that it has.
void drive_character(World& world, BodyId body, const CharacterSettings& settings,
                     const CharacterInput& input, const Vec3& gravity, double seconds,
                     CharacterState& state);

}  // namespace apsis::physics
