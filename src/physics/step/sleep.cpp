#include "physics/step/sleep.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "physics/state/graph.h"

namespace apsis::physics {
namespace {

constexpr float seconds_to_rest = 0.4F;

/// On a support, motion slower than this is the solver's own creep, in m/s.
constexpr float creep_speed = 5e-5F;

bool is_still(const Body& body) {
  return body.velocity == Vec3(0) && body.angular_velocity == Vec3(0);
}

/// Whether a `total` motion over `seconds` is smooth: nearly what the present rate and acceleration
/// would have given. A drift, a topple and a pendulum's turn are; settling and jitter are not.
bool is_smooth(const Vec3& total, const Vec3& rate, const Vec3& acceleration, float seconds,
               float radius) {
  const Vec3 coasted = rate * seconds;
  const Vec3 bent = acceleration * (seconds * seconds / 2);
  const float size = length(coasted) + length(bent);
  const bool is_steady = dot(coasted, total) > 0.9F * length_squared(total) &&
                         length(total) * radius > creep_speed * seconds;
  return is_steady ||
         (size * radius > creep_speed * seconds && distance(coasted - bent, total) < size / 3);
}

bool is_going_somewhere(const Body& body, const Rest& rest, float step_seconds) {
  return is_smooth(rest.drift, body.velocity, rest.speed_up / step_seconds, rest.seconds, 1) ||
         is_smooth(rest.turn, body.angular_velocity, rest.spin_up / step_seconds, rest.seconds,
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

/// Whether a contact holds its bodies together: on a flat, with friction to spare.
bool is_firm(const Contact& contact) {
  const float load = std::accumulate(contact.impulses.begin(), contact.impulses.end(), 0.0F);
  return std::ranges::count_if(contact.separations, [](float gap) { return gap < 1e-4F; }) >= 3 &&
         length(contact.friction_impulse) < 0.9F * contact.friction * load;
}

/// The bodies of an island that stand firmly on something that does not move, or on one of those.
/// Any motion that they have is only sway. They are sorted.
std::vector<uint32_t> planted_bodies(const State& state, std::span<const uint32_t> island) {
  // Both ways round, with `no_index` for whatever does not move.
  std::vector<std::pair<uint32_t, uint32_t>> holds;
  for_each_with_riders(state, island, [&](uint32_t body) {
    state.body_pairs.for_each(body, [&](uint32_t pair, uint32_t other) {
      state.for_each_contact(state.pairs[pair], [&](uint32_t contact) {
        if (is_firm(state.contacts[contact])) {
          holds.emplace_back(state.is_dynamic(other) ? state.carriers[other] : no_index,
                             state.carriers[body]);
        }
      });
    });
  });
  std::ranges::sort(holds);
  std::vector<uint32_t> planted{no_index};
  for (size_t next = 0; next < planted.size(); ++next) {
    const auto held = std::ranges::equal_range(holds, planted[next], {},
                                               [](const auto& hold) { return hold.first; });
    for (auto& hold : held) {
      if (hold.second != no_index) {
        planted.push_back(std::exchange(hold.second, no_index));
      }
    }
  }
  std::ranges::sort(planted);
  return planted;
}

/// A body that is going somewhere, however slowly, or `no_index`.
uint32_t find_traveller(const State& state, std::span<const uint32_t> island) {
  std::vector<uint32_t> planted;
  for (const uint32_t body : island) {
    if (is_going_somewhere(state.bodies[body], state.rests[body],
                           static_cast<float>(state.step_seconds))) {
      if (planted.empty()) {
        planted = planted_bodies(state, island);
      }
      if (!std::ranges::binary_search(planted, body)) {
        return body;
      }
    }
  }
  return no_index;
}

void try_to_sleep(State& state, std::span<const uint32_t> island) {
  const auto is_ready = [&](uint32_t body) {
    return state.rests[body].seconds >= seconds_to_rest && state.traits[body].can_sleep;
  };
  if (!std::ranges::all_of(island, is_ready)) {
    return;
  }
  // Starting one body's count again spares these searches for a while.
  const uint32_t restless =
      can_stay(state, island) ? find_traveller(state, island) : island.front();
  if (restless != no_index) {
    state.rests[restless] = {};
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
