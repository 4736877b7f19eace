#pragma once

#include "view/shot.h"
#include "view/suspension.h"
#include "world/world.h"

namespace apsis::view {

enum class Person : uint8_t { third, first };

/// Looks where a character faces, from its eyes or from a boom behind them.
///
/// Its up trails the character's, so that it starts and stops turning gently whatever gravity does.
/// It rides over stairs on a spring. The boom shortens to stay on the near side of walls, and grows
/// back gradually.
class CharacterCamera {
 public:
  CharacterCamera(const world::World& world, Entity character);

  /// It glides there.
  void set_person(Person person) { person_ = person; }
  Person person() const { return person_; }

  /// Upwards, in radians. It stops short of straight up and straight down.
  void pitch_by(double angle);

  /// Follows the character to `pose`, `seconds` after the last call.
  Shot follow(const world::World& world, const Pose& pose, double seconds);

 private:
  void trail_up(const DVec3& up, double seconds);

  /// How much of `boom` the camera can travel along from `eye`, from 0 to 1.
  double clear_share(const physics::World& physics, const DVec3& eye, const DVec3& boom) const;

  physics::BodyId body_;
  double height_;
  double radius_;

  /// A ball that holds the camera's near plane and fits inside the character.
  physics::Shape probe_;

  Person person_ = Person::third;
  double pitch_;

  /// `up_` eases towards `leading_up_`, which eases towards the character's.
  DVec3 leading_up_;
  DVec3 up_;

  Suspension suspension_;

  /// The share of the boom that is in use.
  double extension_ = 1;
};

}  // namespace apsis::view
