#pragma once

#include "physics/collide/parts.h"
#include "physics/state/records.h"

namespace apsis::physics {

/// Where a pair's bodies are, in A's axes.
struct Stance {
  /// From A's centre to B's.
  Vec3 position;

  /// To each body's centre from that of its carrier, about which the solver turns it.
  Vec3 offset_a{0};
  Vec3 offset_b{0};
};

/// Gives a contact the points of a patch that was found with B moving along `path`. Each old point
/// hands its impulse to the nearest new one.
void set_points(Contact& contact, const Patch& patch, const Stance& stance, const Vec3& path);

/// How unlike a contact is to a patch, or infinity if it cannot stand for it.
float difference(const Contact& contact, const Patch& patch, const Stance& stance,
                 const Vec3& path);

/// Brings the separations and normal up to date, for a B that has moved by `shift` and turned by
/// `turn` in A's frame since the points were found.
inline void follow_motion(Contact& contact, const Stance& stance, const Vec3& shift,
                          const Quat& turn) {
  const Vec3 found = contact.found_normal;
  const bool is_on_b = contact.normal_is_on_b != 0;
  const Vec3 turned = (is_on_b ? turn : conjugate(turn)) * found;
  const Vec3 tilt = is_on_b ? found - turned : turned - found;
  contact.normal = is_on_b ? turned : found;
  const float rise = dot(contact.normal, shift) - dot(tilt, stance.offset_b);
  for (size_t index = 0; index < Manifold::most_points; ++index) {
    contact.separations[index] =
        contact.found_separations[index] + (rise + dot(tilt, contact.point(index)));
  }
}

}  // namespace apsis::physics
