#include "physics/solver/plan.h"

#include <algorithm>

namespace apsis::physics {
namespace {

/// Small islands share a group of up to about this many contacts. More fill the SIMD lanes better;
/// fewer stay in the processor's cache.
constexpr size_t heaviest_group = 768;
constexpr size_t lightest_group = 192;

}  // namespace

void Plan::update(const State& state, Jobs& jobs) {
  if (graph_version_ == state.graph_version) {
    return;
  }
  graph_version_ = state.graph_version;
  find_islands(state);
  form_groups(state.awake_contacts.entries().size() + state.awake_joints.entries().size() +
              unsorted_bodies_.size() / 2);
  place_bodies();
  deal_links(state);
  jobs.for_ranges(group_count_, 1,
                  [&](size_t group, size_t /*end*/) { groups_[group].lay_out(slots_); });
}

uint32_t Plan::root_of(uint32_t body) {
  while (parents_[body] != body) {
    body = parents_[body] = parents_[parents_[body]];
  }
  return body;
}

void Plan::find_islands(const State& state) {
  for (auto* const array : {&parents_, &island_of_, &slots_}) {
    array->resize(state.bodies.size());
  }
  unsorted_bodies_.clear();
  kinematic_bodies_.clear();
  for (const auto [body] : state.awake.entries()) {
    if (state.traits[body].motion == Motion::kinematic) {
      kinematic_bodies_.push_back(body);
    } else if (state.is_dynamic(body) && state.carriers[body] == body) {
      unsorted_bodies_.push_back(body);
    }
    parents_[body] = body;
    island_of_[body] = no_index;
  }
  const std::array link_sets{state.awake_contacts.entries(), state.awake_joints.entries()};
  for (const std::span<const Link> links : link_sets) {
    for (const Link& link : links) {
      if (link.moves == (Link::moves_a | Link::moves_b)) {
        const uint32_t a = root_of(link.a);
        const uint32_t b = root_of(link.b);
        parents_[std::max(a, b)] = std::min(a, b);
      }
    }
  }

  islands_.clear();
  for (const uint32_t body : unsorted_bodies_) {
    uint32_t& island = island_of_[root_of(body)];
    if (island == no_index) {
      island = static_cast<uint32_t>(islands_.size());
      islands_.emplace_back();
    }
    island_of_[body] = island;
    ++islands_[island].body_count;
  }
  for (const std::span<const Link> links : link_sets) {
    for (const Link& link : links) {
      ++islands_[island_of_[link.dynamic_body()]].link_count;
    }
  }
  for (const Link& link : state.awake_joints.entries()) {
    islands_[island_of_[link.dynamic_body()]].has_joints = true;
  }
}

void Plan::form_groups(size_t total_weight) {
  // Islands with joints are warm-started another way, so they have groups of their own.
  struct Open {
    uint32_t group = no_index;
    size_t twice_weight = 0;
  };
  std::array<Open, 2> open;
  const size_t target = std::clamp(total_weight / 4, lightest_group, heaviest_group);
  group_count_ = 0;
  for (Island& island : islands_) {
    Open& current = open[island.has_joints ? 1 : 0];
    const size_t twice_weight = 2 * size_t{island.link_count} + island.body_count;
    if (current.group == no_index || current.twice_weight >= 2 * target ||
        twice_weight >= 2 * target) {
      current = {static_cast<uint32_t>(group_count_++)};
      groups_.resize(std::max(groups_.size(), group_count_));
      groups_[current.group].body_count = 0;
    }
    current.twice_weight += twice_weight;
    island.group = current.group;
    island.first_body = groups_[current.group].body_count;
    groups_[current.group].body_count += island.body_count;
  }
}

void Plan::place_bodies() {
  uint32_t count = 0;
  for (Group& group : std::span(groups_).first(group_count_)) {
    group.first_body = count;
    count += group.body_count;
    group.contacts.clear();
    group.joints.clear();
  }
  for (Island& island : islands_) {
    island.first_body += groups_[island.group].first_body;
    island.body_count = 0;
  }
  bodies_.resize(count);
  for (const uint32_t body : unsorted_bodies_) {
    Island& island = islands_[island_of_[body]];
    const uint32_t place = island.first_body + island.body_count++;
    bodies_[place] = body;
    slots_[body] = place - groups_[island.group].first_body;
  }
}

void Plan::deal_links(const State& state) {
  const auto group_of = [&](const Link& link) -> Group& {
    return groups_[islands_[island_of_[link.dynamic_body()]].group];
  };
  for (const Link& link : state.awake_contacts.entries()) {
    group_of(link).contacts.push_back(link);
  }
  for (const Link& link : state.awake_joints.entries()) {
    group_of(link).joints.push_back(link);
  }
}

}  // namespace apsis::physics
