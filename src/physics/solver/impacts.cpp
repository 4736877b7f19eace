#include "physics/solver/impacts.h"

#include <algorithm>
#include <utility>

namespace apsis::physics {
namespace {

/// The speed that a unit impulse gives at `lever`.
float response(const Body& body, const Vec3& lever, const Vec3& normal) {
  return body.root_inverse_mass * body.root_inverse_mass +
         length_squared((conjugate(body.rotation) * cross(lever, normal)) *
                        body.root_inverse_inertia);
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

void report_impact(State& state, uint32_t index, float speed, std::vector<Impact>& impacts) {
  Contact& contact = state.contacts[index];
  const auto step = static_cast<uint16_t>(state.step_count | 0x8000U);
  const auto last_step = static_cast<uint16_t>((state.step_count - 1) | 0x8000U);
  if (std::exchange(contact.impact_step, step) == last_step) {
    return;
  }
  const ContactTies& ties = state.contact_ties[index];
  const Body& a = state.bodies[ties.link.a];
  const Body& b = state.bodies[ties.link.b];
  const Vec3 point = middle_of(contact);
  const Vec3 on_a = contact.axes * (contact.center + point);
  const Vec3 normal = contact.axes * contact.normal;
  const float responses = response(a, on_a, normal) + response(b, contact.axes * point, normal);
  // The link names the carriers of welded bodies. The pair is seldom in the cache.
  const bool has_welds = !state.assemblies.empty();
  impacts.push_back({.a = state.body_ids.at(has_welds ? state.pairs[ties.pair].a : ties.link.a),
                     .b = state.body_ids.at(has_welds ? state.pairs[ties.pair].b : ties.link.b),
                     .point = a.center + DVec3(a.velocity) * state.step_seconds + DVec3(on_a),
                     .normal = normal,
                     .speed = speed,
                     .impulse = speed / responses});
}

}  // namespace apsis::physics
