#include "physics/step/sleep.h"

#include <algorithm>

#include "physics/state/graph.h"

namespace apsis::physics {
namespace {

constexpr float seconds_to_rest = 0.4F;

/// On a support, motion slower than this is the solver's own creep, in m/s.
constexpr float creep_speed = 5e-5F;

bool is_still(const Body& body) {
  return body.velocity == Vec3(0) && body.angular_velocity == Vec3(0);
}

/// Whether it still moves the way that it has been moving, and about as fast or faster.
bool is_steady(const Vec3& rate, const Vec3& total, float seconds, float radius) {
  return length(total) * radius > creep_speed * seconds &&
         dot(rate, total) * seconds > 0.9F * length_squared(total);
}

bool is_going_somewhere(const Body& body, const Rest& rest) {
  return is_steady(body.velocity, rest.drift, rest.seconds, 1) ||
         is_steady(body.angular_velocity, rest.turn, rest.seconds,
                   std::max(body.turning_radius, body.inner_radius));
}

/// Calls `visit` for each of `leaders`, and for each body that moves as one with them.
template <typename Visit>
void for_each_with_riders(const State& state, std::span<const uint32_t> leaders,
                          const Visit& visit) {
  for (const uint32_t leader : leaders) {
    visit(leader);
    state.for_each_assembly_led_by(leader, [&](const Assembly& assembly) {
      for (const Assembly::Member& member : assembly.members) {
        visit(member.body);
      }
    });
  }
}

/// Does nothing if one of them has a new box, whose pairs must be looked at first.
void stop(State& state, std::span<const uint32_t> leaders) {
  bool is_searched = true;
  for_each_with_riders(state, leaders, [&](uint32_t body) {
    is_searched = is_searched && state.changed_boxes[body] == 0;
  });
  if (is_searched) {
    for_each_with_riders(state, leaders, [&](uint32_t body) { put_to_sleep(state, body); });
  }
}

/// Whether something that does not move bears on the island, and nothing that does.
bool can_stay(const State& state, std::span<const uint32_t> island) {
  bool is_supported = false;
  bool is_carried = false;
  bool floats_still = true;
  const auto note = [&](uint32_t other, bool bears) {
    if (!state.is_dynamic(other)) {
      is_supported = is_supported || bears;
      is_carried = is_carried || state.awake.contains(other);
    }
  };
  for_each_with_riders(state, island, [&](uint32_t body) {
    floats_still = floats_still && is_still(state.bodies[body]) &&
                   state.bodies[body].gravity == Vec3(0) && state.pushes[body].is_listed == 0;
    state.body_joints.for_each(body,
                               [&](uint32_t /*joint*/, uint32_t other) { note(other, true); });
    state.body_pairs.for_each(body, [&](uint32_t pair, uint32_t other) {
      state.for_each_contact(state.pairs[pair], [&](uint32_t contact) {
        note(other, state.contacts[contact].impulses != PerPoint{});
      });
    });
  });
  return !is_carried && (is_supported || floats_still);
}

void try_to_sleep(State& state, std::span<const uint32_t> island) {
  const auto is_ready = [&](uint32_t body) {
    return state.rests[body].seconds >= seconds_to_rest && state.traits[body].can_sleep &&
           !is_going_somewhere(state.bodies[body], state.rests[body]);
  };
  if (!std::ranges::all_of(island, is_ready)) {
    return;
  }
  if (!can_stay(state, island)) {
    state.rests[island.front()] = {};
    return;
  }
  stop(state, island);
}

}  // namespace

void put_resting_islands_to_sleep(State& state, const Plan& plan) {
  for (const uint32_t body : plan.kinematic_bodies()) {
    if (is_still(state.bodies[body])) {
      stop(state, std::span(&body, 1));
    }
  }
  if (state.settings.sleep) {
    for (const Island& island : plan.islands()) {
      try_to_sleep(state, plan.bodies().subspan(island.first_body, island.body_count));
    }
  }
}

}  // namespace apsis::physics
