// Pairs, and the events that tell when they touch.

#include "physics/state/graph.h"
#include "physics/state/prefetch.h"

namespace apsis::physics {
namespace {

constexpr size_t fetched_ahead = 8;

void change_touch(State& state, Pair& pair, std::vector<Touch>& events) {
  pair.is_touching = !pair.is_touching;
  const bool is_swapped = pair.mode != PairMode::solid && state.broadphase.filter(pair.b).is_sensor;
  events.push_back({.a = state.body_ids.at(is_swapped ? pair.b : pair.a),
                    .b = state.body_ids.at(is_swapped ? pair.a : pair.b),
                    .begins = pair.is_touching,
                    .is_sensor = is_swapped || (pair.mode != PairMode::solid &&
                                                state.broadphase.filter(pair.a).is_sensor)});
}

}  // namespace

void add_pairs(State& state, std::span<const Broadphase::BodyPair> pairs) {
  for (size_t index = 0; index < pairs.size(); ++index) {
    if (const uint32_t later = state.pairs.to_be_added(fetched_ahead); later != no_index) {
      prefetch(state.pairs[later]);
      state.body_pairs.fetch(later);
      state.watches.fetch(later);
    }
    for (const uint32_t body : pairs[std::min(index + fetched_ahead, pairs.size() - 1)]) {
      state.body_pairs.fetch_first_of(body);
    }
    const auto [a, b] = pairs[index];
    const uint32_t pair = state.pairs.add({.a = a, .b = b});
    state.body_pairs.add(pair, a, b);
    state.watches.add({pair, a, b});
  }
}

void remove_pairs(State& state, std::span<const uint32_t> pairs) {
  for (size_t index = 0; index < pairs.size(); ++index) {
    const uint32_t later = pairs[std::min(index + 2 * fetched_ahead, pairs.size() - 1)];
    prefetch(state.pairs[later]);
    state.body_pairs.fetch(later);
    state.watches.fetch(later);
    state.body_pairs.fetch_neighbours(pairs[std::min(index + fetched_ahead, pairs.size() - 1)]);
    remove_pair(state, pairs[index]);
  }
}

void remove_pair(State& state, uint32_t pair) {
  Pair& record = state.pairs[pair];
  state.for_each_contact(record, [&](uint32_t contact) { remove_contact(state, contact); });
  record.touch_count = 0;
  if (record.is_touching) {
    change_touch(state, record, state.pending_touches);
  }
  state.watches.remove(pair);
  state.body_pairs.remove(pair);
  state.pairs.remove(pair);
}

void watch_afresh(State& state, uint32_t pair) {
  state.watches.add({pair, state.pairs[pair].a, state.pairs[pair].b});
  state.watches.of(pair).slack = Watch::fresh;
}

void review_pair(State& state, uint32_t pair) {
  Pair& record = state.pairs[pair];
  state.for_each_contact(record, [&](uint32_t contact) { remove_contact(state, contact); });
  if (record.touch_count > 0) {
    count_touch(state, pair, false);
  }
  watch_afresh(state, pair);
}

void count_touch(State& state, uint32_t pair, bool touches) {
  uint32_t& count = state.pairs[pair].touch_count;
  count = touches ? count + 1 : count - 1;
  state.stirred_pairs.push_back(pair);
}

void report_touches(State& state) {
  state.touches.swap(state.pending_touches);
  state.pending_touches.clear();
  for (const uint32_t index : state.stirred_pairs) {
    if (Pair& pair = state.pairs[index]; pair.is_touching != (pair.touch_count > 0)) {
      change_touch(state, pair, state.touches);
    }
  }
  state.stirred_pairs.clear();
}

}  // namespace apsis::physics
