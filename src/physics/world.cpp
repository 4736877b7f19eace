// The world as a whole: copying, hashing and the step.

#include "physics/world.h"

#include "base/float_mode.h"
#include "physics/joints/bracing.h"
#include "physics/joints/breakage.h"
#include "physics/solver/solver.h"
#include "physics/state/graph.h"
#include "physics/step/boxes.h"
#include "physics/step/contacts.h"
#include "physics/step/sleep.h"
#include "physics/step/swerves.h"
#include "physics/welds/forming.h"
#include "physics/welds/riding.h"

namespace apsis::physics {

struct World::Scratch {
  Plan plan;
  Solver solver;
  Breakage breakage;
  Profile profile;
};

namespace {

void begin_step(State& state, double seconds) {
  ++state.step_count;
  state.settled.clear();
  state.impacts.clear();
  form_assemblies(state);
  state.horizon = static_cast<float>(seconds * (1 + 1.0 / state.settings.substeps));
  if (seconds != state.step_seconds) {
    state.step_seconds = seconds;
    for (const auto [body] : state.awake.entries()) {
      update_box(state, body);
    }
  }
}

/// Each is work for one thread, so they go side by side when there is enough of it.
void plan_and_tidy(State& state, Plan& plan, std::span<const uint32_t> parted, Jobs& jobs) {
  jobs.for_ranges(2, parted.size() > 100 ? 1 : 2, [&](size_t begin, size_t end) {
    if (begin == 0) {
      plan.update(state, jobs);
    }
    if (end == 2) {
      tidy_pairs(state, parted);
    }
  });
}

void move_kinematic_bodies(State& state, const Plan& plan) {
  for (const uint32_t index : plan.kinematic_bodies()) {
    Body& body = state.bodies[index];
    const DVec3 shift = DVec3(body.velocity) * state.step_seconds;
    const DVec3 turn = DVec3(body.angular_velocity) * state.step_seconds;
    body.center += shift;

    if (turn != DVec3(0)) {
      body.rotation = Quat(rotation_by(turn) * body.pose().rotation);
    }
    note_move(state, index, Vec3(shift), static_cast<float>(length(turn)));
    update_box(state, index);
  }
}

void end_step(State& state) {
  report_touches(state);
  for (const uint32_t body : state.pushed_bodies) {
    state.pushes[body] = {};
  }
  state.pushed_bodies.clear();
}

}  // namespace

World::World(const Settings& settings)
    : state_(std::make_unique<State>(settings)), scratch_(std::make_unique<Scratch>()) {
  APSIS_ASSERT(settings.substeps >= 1);
}

World::World(const World& other)
    : state_(std::make_unique<State>(*other.state_)), scratch_(std::make_unique<Scratch>()) {}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(const World& other) {
  if (!state_) {
    *this = World(other);
  } else if (this != &other) {
    *state_ = *other.state_;
    scratch_->plan.forget();
  }
  return *this;
}

void World::step(double seconds, Jobs& jobs) {
  APSIS_ASSERT(seconds > 0 && std::isfinite(seconds));
  const DefaultFloatMode mode;
  State& state = *state_;
  Plan& plan = scratch_->plan;
  const auto phase = [&](std::string_view name, const auto& work) {
    const Profile::Zone zone(scratch_->profile, name);
    work();
  };
  begin_step(state, seconds);
  set_wheels_down(jobs);
  phase("pairs", [&] { find_new_pairs(state, jobs); });
  std::vector<uint32_t> parted;
  const uint64_t graph_version = state.graph_version;
  phase("contacts", [&] { parted = update_contacts(state, jobs); });
  phase("islands", [&] {
    // New counts would otherwise make the plan out of date.
    if (state.graph_version != graph_version) {
      count_points(state, jobs);
    }
    plan_and_tidy(state, plan, parted, jobs);
  });
  phase("solver", [&] {
    load_carriers(state, jobs);
    scratch_->breakage.note_velocities(state, plan);
    const Bracing bracing(state);
    scratch_->solver.solve(state, plan, jobs);
    move_kinematic_bodies(state, plan);
    follow_leaders(state, jobs);
    stop_swerved_bodies(state, scratch_->solver.swerved(), jobs);
  });
  phase("sleep", [&] { put_resting_islands_to_sleep(state, plan); });
  scratch_->breakage.find(state, plan);
  for (const BrokenJoint& broken : broken_joints()) {
    remove_joint(broken.joint);
  }
  end_step(state);
}

void World::for_each_awake(FunctionRef<void(BodyId)> visit) const {
  for (size_t index = 0; index < state_->awake.entries().size(); ++index) {
    if (const uint32_t body = state_->awake.entries()[index].item;
        !state_->traits[body].is_hidden) {
      visit(state_->body_ids.at(body));
    }
  }
}

void World::for_each_moved(FunctionRef<void(BodyId)> visit) const {
  for_each_awake(visit);
  for (const BodyId body : state_->settled) {
    if (contains(body) && !state_->awake.contains(body.index)) {
      visit(body);
    }
  }
}

std::span<const Impact> World::impacts() const {
  return state_->impacts;
}

std::span<const Touch> World::touches() const {
  return state_->touches;
}

float World::contact_impulse(BodyId a, BodyId b) const {
  float total = 0;
  state_->body_pairs.for_each_between(index_of(a), index_of(b), [&](uint32_t pair) {
    state_->for_each_contact(state_->pairs[pair], [&](uint32_t contact) {
      total += std::max(state_->contacts[contact].total_impulse, 0.0F);
    });
  });
  return total;
}

void World::hash_into(Hasher& hasher) const {
  state_->hash_into(hasher);
}

Profile& World::profile() {
  return scratch_->profile;
}

}  // namespace apsis::physics
