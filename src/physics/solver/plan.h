#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/jobs.h"
#include "physics/solver/group.h"
#include "physics/state/state.h"

namespace apsis::physics {

/// Dynamic bodies that are linked to each other and to no more.
struct Island {
  /// A range of `Plan::bodies`.
  uint32_t first_body = 0;
  uint32_t body_count = 0;

  uint32_t link_count = 0;
  uint32_t group = 0;
  bool has_joints = false;
};

/// How the solver takes on what is awake. It follows from the state alone, so it is no part of a
/// snapshot, and is kept from step to step until the graph changes.
class Plan {
 public:
  void update(const State& state, Jobs& jobs);

  /// For when the state has been replaced.
  void forget() { graph_version_ = 0; }

  /// The dynamic ones, by group and then by island.
  std::span<const uint32_t> bodies() const { return bodies_; }
  std::span<const uint32_t> kinematic_bodies() const { return kinematic_bodies_; }
  std::span<const Island> islands() const { return islands_; }
  std::span<const Group> groups() const { return std::span(groups_).first(group_count_); }

 private:
  uint32_t root_of(uint32_t body);
  void find_islands(const State& state);
  void form_groups(size_t total_weight);
  void place_bodies();
  void deal_links(const State& state);

  uint64_t graph_version_ = 0;

  std::vector<uint32_t> bodies_;
  std::vector<uint32_t> kinematic_bodies_;
  std::vector<Island> islands_;

  /// Those past `group_count_` are kept for their memory.
  std::vector<Group> groups_;
  size_t group_count_ = 0;

  std::vector<uint32_t> unsorted_bodies_;

  // By body, and meaningful only for dynamic ones that are awake.
  std::vector<uint32_t> parents_;
  std::vector<uint32_t> island_of_;
  std::vector<uint32_t> slots_;
};

}  // namespace apsis::physics
