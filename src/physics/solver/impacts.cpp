#include "physics/solver/impacts.h"

#include <algorithm>
#include <utility>

namespace apsis::physics {
namespace {

/// The speed that a unit impulse gives at `lever`. Both vectors are in the body's own axes.
float response(const Body& body, const Vec3& lever, const Vec3& normal) {
  return body.root_inverse_mass * body.root_inverse_mass +
         length_squared(cross(lever, normal) * body.root_inverse_inertia);
}

/// The centre of the points that are about as near as the nearest.
Vec3 middle_of(const Contact& contact) {
  const float nearest = std::ranges::min(contact.found_separations);
  Vec3 sum(0);
  float count = 0;
  for (size_t index = 0; index < Manifold::most_points; ++index) {
    if (contact.found_separations[index] <= nearest + 0.002F) {
      sum += contact.point(index);
      ++count;
    }
  }
  return sum / count;
}

}  // namespace

void report_impact(const State& state, Contact& contact, float speed,
                   std::vector<Impact>& impacts) {
  const auto step = static_cast<uint16_t>(state.step_count | 0x8000U);
  const auto last_step = static_cast<uint16_t>((state.step_count - 1) | 0x8000U);
  if (std::exchange(contact.impact_step, step) == last_step) {
    return;
  }
  const Body& a = state.bodies[contact.link.a];
  const Body& b = state.bodies[contact.link.b];
  const Vec3 point = middle_of(contact);
  const Quat into_b = conjugate(b.rotation) * a.rotation;
  const float responses = response(a, contact.center + point, contact.normal) +
                          response(b, into_b * point, into_b * contact.normal);
  impacts.push_back({.a = state.body_ids.at(contact.link.a),
                     .b = state.body_ids.at(contact.link.b),
                     .point = a.center + DVec3(a.velocity) * state.step_seconds +
                              DVec3(a.rotation * (contact.center + point)),
                     .normal = a.rotation * contact.normal,
                     .speed = speed,
                     .impulse = speed / responses});
}

}  // namespace apsis::physics
