#include "physics/solver/solver.h"

#include <algorithm>

#include "physics/state/graph.h"

namespace apsis::physics {
namespace {

/// Threads share a group only if it has this many contacts; below that they would mostly wait.
constexpr size_t lightest_shared_group = 1500;

/// How many blocks a thread takes at a time from a shared group.
constexpr uint32_t blocks_per_item = 8;

/// A pass over a range of blocks, which must end before the next stage starts.
struct Stage {
  Pass pass;
  uint32_t substep;
  uint32_t begin;
  uint32_t end;

  /// False if its blocks must be taken in order.
  bool is_parallel = true;
};

/// Colours too small to share out are run together, by one thread.
template <typename Visit>
void for_each_color(const Group& group, Pass pass, uint32_t substep, const Visit& visit) {
  uint32_t done = 0;
  uint32_t begin = 0;
  for (const uint32_t end : group.color_ends) {
    if (end - begin > blocks_per_item) {
      visit(Stage{pass, substep, done, begin, false});
      visit(Stage{pass, substep, begin, end});
      done = end;
    }
    begin = end;
  }
  visit(Stage{pass, substep, done, begin, false});
}

/// The whole of a step. Some of the stages are empty.
template <typename Visit>
void for_each_stage(const Group& group, uint32_t substeps, const Visit& visit) {
  const uint32_t body_blocks = group.body_slot_count() / Block::width;
  const auto blocks = static_cast<uint32_t>(group.blocks.size());
  visit(Stage{Pass::load_bodies, 0, 0, body_blocks});
  visit(Stage{Pass::prepare, 0, 0, blocks});
  for (uint32_t substep = 0; substep < substeps; ++substep) {
    if (substep > 0) {
      visit(Stage{Pass::accelerate, substep, 0, body_blocks});
    }
    if (substep == 0 || !group.joints.empty()) {
      for_each_color(group, Pass::warm_start, substep, visit);
    }
    for_each_color(group, Pass::solve, substep, visit);
    visit(Stage{Pass::drift, substep, 0, body_blocks});
    for_each_color(group, Pass::relax, substep, visit);
  }
  if (group.bounces) {
    for_each_color(group, Pass::bounce, substeps, visit);
  }
  visit(Stage{Pass::store_impulses, substeps, 0, blocks});
  visit(Stage{Pass::store_bodies, substeps, 0, body_blocks});
}

void run(const Solving& solving, const Stage& stage) {
  if (stage.pass <= Pass::store_bodies) {
    run_body_pass(solving, stage.pass, stage.begin, stage.end);
    return;
  }
  for (uint32_t block = stage.begin; block < stage.end; ++block) {
    const auto run_block = solving.group.blocks[block].is_joint ? run_joint_pass : run_contact_pass;
    run_block(solving, stage.pass, stage.substep, block);
  }
}

void run_alone(const Solving& solving) {
  for_each_stage(solving.group, solving.state.settings.substeps,
                 [&](const Stage& stage) { run(solving, stage); });
}

void run_shared(const Solving& solving, Jobs& jobs) {
  std::vector<Stage> stages;
  std::vector<uint32_t> item_counts;
  for_each_stage(solving.group, solving.state.settings.substeps, [&](const Stage& stage) {
    if (stage.end > stage.begin) {
      stages.push_back(stage);
      item_counts.push_back(stage.is_parallel ? (stage.end - stage.begin - 1) / blocks_per_item + 1
                                              : 1);
    }
  });
  jobs.for_stages(item_counts, [&](uint32_t index, uint32_t item) {
    const Stage& stage = stages[index];
    const auto edge = [&](uint64_t at) {
      return stage.begin +
             static_cast<uint32_t>((stage.end - stage.begin) * at / item_counts[index]);
    };
    run(solving, {stage.pass, stage.substep, edge(item), edge(item + 1)});
  });
}

Solving set_up(State& state, const Plan& plan, const Group& group, const Tuning& tuning,
               Outputs& outputs, Workspace& workspace) {
  const size_t slots = group.slot_count() + group.slot_count() % 2;
  workspace.slots.resize(std::max(workspace.slots.size(), 4 * slots));
  workspace.rows.resize(std::max(workspace.rows.size(), group.line_count));
  outputs.of_links.resize(group.blocks.size());
  outputs.of_bodies.resize(group.body_slot_count() / Block::width);
  Slot* const first = workspace.slots.data();
  const Solving solving{.state = state,
                        .group = group,
                        .bodies = plan.bodies().subspan(group.first_body, group.body_count),
                        .tuning = tuning,
                        .outputs = outputs,
                        .velocities = first,
                        .kicks = first + slots,
                        .begun = first + 2 * slots,
                        .travels = first + 3 * slots,
                        .rows = workspace.rows.data()};
  std::fill_n(solving.velocities + group.body_slot_count(), group.blocks.size(), Slot{});
  std::fill_n(solving.travels + group.body_slot_count(), group.blocks.size(), Slot{});
  return solving;
}

void hand_over(Outputs& outputs, State& state, std::vector<uint32_t>& swerved) {
  for (LinkOutput& output : outputs.of_links) {
    state.impacts.insert(state.impacts.end(), output.impacts.begin(), output.impacts.end());
    for (const uint32_t contact : output.toggled) {
      count_touch(state, state.contact_ties[contact].pair,
                  state.contacts[contact].total_impulse != Contact::apart);
    }
    output.impacts.clear();
    output.toggled.clear();
  }
  for (BodyOutput& output : outputs.of_bodies) {
    for (const BoxChange& change : output.boxes) {
      change_box(state, change);
    }
    swerved.insert(swerved.end(), output.swerved.begin(), output.swerved.end());
    output.boxes.clear();
    output.swerved.clear();
  }
}

}  // namespace

void Solver::solve(State& state, const Plan& plan, Jobs& jobs) {
  const Tuning tuning(state.step_seconds / state.settings.substeps);
  const std::span<const Group> groups = plan.groups();
  outputs_.resize(std::max(outputs_.size(), groups.size()));

  size_t total_weight = 0;
  for (const Group& group : groups) {
    total_weight += group.weight();
  }
  const size_t fair_share = total_weight / (4 * static_cast<size_t>(jobs.thread_count()));
  std::vector<size_t> unshared;
  for (size_t index = 0; index < groups.size(); ++index) {
    if (groups[index].weight() > std::max(lightest_shared_group, fair_share)) {
      run_shared(set_up(state, plan, groups[index], tuning, outputs_[index], workspace_), jobs);
    } else {
      unshared.push_back(index);
    }
  }
  jobs.for_ranges(unshared.size(), 1, [&](size_t item, size_t /*end*/) {
    static thread_local Workspace workspace;
    const size_t index = unshared[item];
    run_alone(set_up(state, plan, groups[index], tuning, outputs_[index], workspace));
  });
  swerved_.clear();
  for (Outputs& outputs : std::span(outputs_).first(groups.size())) {
    hand_over(outputs, state, swerved_);
  }
}

}  // namespace apsis::physics
