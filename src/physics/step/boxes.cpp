#include "physics/step/boxes.h"

namespace apsis::physics {
namespace {

/// A new box has room for this many more steps at the present velocity. More means fewer searches,
/// but more pairs.
constexpr float steps_ahead = 2;

float least(const Vec3& values) {
  return std::min({values.x, values.y, values.z});
}

/// Where a body is heading in the next step.
struct Course {
  Course(const Body& body, float seconds)
      : path((body.velocity + body.gravity * seconds) * seconds),
        turning(std::min(length(body.angular_velocity) * seconds, 2.0F) * body.turning_radius) {}

  Vec3 path;
  float turning;
};

Bounds needed_box(const Body& body, const Geometry& geometry, const Course& course) {
  const Vec3 core = min(turned_extents(body.rotation, geometry.half_extents) + course.turning,
                        geometry.core_radius);
  return Bounds::around(body.center, core + (geometry.radius + contact_margin(body)))
      .swept(course.path);
}

Bounds loosened(const Bounds& needed, const Body& body, const Course& course) {
  return needed.grown(std::clamp(0.1F * body.inner_radius, 0.005F, 0.1F))
      .swept(course.path * steps_ahead);
}

}  // namespace

std::optional<BoxChange> check_box(State& state, uint32_t body) {
  const Body& record = state.bodies[body];
  const auto seconds = static_cast<float>(state.step_seconds);
  const Course course(record, seconds);
  Pace& pace = state.paces[body];
  pace.path = record.velocity * seconds;
  pace.straying = course.turning + length(record.gravity) * (seconds * seconds);
  float& leeway = state.leeways[body];
  if (length(pace.path) + pace.straying < leeway || !state.shapes[body]) {
    return std::nullopt;
  }
  const Bounds needed = needed_box(record, state.shapes[body].geometry(), course);
  const Bounds loose = loosened(needed, record, course);
  const Bounds& present = state.broadphase.bounds(body);
  if (present.contains(needed) && present.half_area() < 2 * loose.half_area()) {
    leeway = least(min(needed.low - present.low, present.high - needed.high));
    return std::nullopt;
  }
  leeway = 0;
  return BoxChange{body, loose};
}

void change_box(State& state, const BoxChange& change) {
  state.broadphase.move(change.body, change.bounds);
  state.changed_boxes[change.body] = 1;
}

void update_box(State& state, uint32_t body) {
  if (const auto change = check_box(state, body)) {
    change_box(state, *change);
  }
}

void add_box(State& state, uint32_t body, const Filter& filter) {
  const Body& record = state.bodies[body];
  const Course course(record, static_cast<float>(state.step_seconds));
  const Bounds needed = needed_box(record, state.shapes[body].geometry(), course);
  state.broadphase.add(body, loosened(needed, record, course), state.traits[body].motion, filter);
  update_box(state, body);
}

}  // namespace apsis::physics
