#pragma once

#include "physics/state/records.h"

namespace apsis::physics {

/// Gives a contact the points of a manifold that was found with B's centre at `center`. Each old
/// point hands its impulse to the nearest new one.
void set_points(Contact& contact, const Manifold& manifold, const Vec3& center);

/// Brings the separations and normal up to date, for a B that has moved by `shift` and turned by
/// `turn` in A's frame since the points were found.
inline void follow_motion(Contact& contact, const Vec3& shift, const Quat& turn) {
  const Vec3 found = contact.found_normal;
  const bool is_on_b = contact.normal_is_on_b != 0;
  const Vec3 turned = (is_on_b ? turn : conjugate(turn)) * found;
  const Vec3 tilt = is_on_b ? found - turned : turned - found;
  contact.normal = is_on_b ? turned : found;
  const float rise = dot(contact.normal, shift);
  for (size_t index = 0; index < Manifold::most_points; ++index) {
    contact.separations[index] =
        contact.found_separations[index] + (rise + dot(tilt, contact.point(index)));
  }
}

}  // namespace apsis::physics
