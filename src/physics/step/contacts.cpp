#include "physics/step/contacts.h"

#include <limits>

#include "physics/state/graph.h"
#include "physics/state/prefetch.h"
#include "physics/step/box_gaps.h"
#include "physics/step/pair_update.h"

namespace apsis::physics {
namespace {

constexpr size_t pairs_per_run = 256;

/// The watches of a run that pass a test. Adding takes no branch, which could not be predicted.
class Sieve {
 public:
  void add(Watch& watch, bool passes) {
    watches_[count_] = &watch;
    count_ += static_cast<size_t>(passes);
  }

  std::span<Watch* const> watches() const { return std::span(watches_).first(count_); }

 private:
  std::array<Watch*, pairs_per_run> watches_;
  size_t count_ = 0;
};

/// How much nearer a relative move brings a pair.
float closing(const Watch& watch, const Vec3& move) {
  return static_cast<float>(watch.is_all_round) * length(move) - dot(watch.normal, move);
}

void find_parted(const State& state, std::span<Watch> watches, PairChanges& changes) {
  Sieve changed;
  for (Watch& watch : watches) {
    changed.add(watch, (state.changed_boxes[watch.a] | state.changed_boxes[watch.b]) != 0);
  }
  Sieve parted;
  for (const Watch* const watch : changed.watches()) {
    prefetch(state.broadphase.bounds(watch->a));
    prefetch(state.broadphase.bounds(watch->b));
  }
  for (Watch* const watch : changed.watches()) {
    parted.add(*watch,
               !state.broadphase.bounds(watch->a).overlaps(state.broadphase.bounds(watch->b)));
  }
  for (Watch* const watch : parted.watches()) {
    changes.parted.push_back(watch->item);
    if (!watch->are_parted_boxes) {
      state.for_each_contact(state.pairs[watch->item],
                             [&](uint32_t contact) { changes.ended.push_back(contact); });
    }
    watch->slack = std::numeric_limits<float>::infinity();
  }
}

bool is_near(const State& state, const Watch& watch, float lead) {
  const Pace& a = state.paces[watch.a];
  const Pace& b = state.paces[watch.b];
  const float closed = closing(watch, b.path - a.path);
  return watch.slack <= ((closed + std::abs(closed)) / 2 + (a.straying + b.straying)) * lead;
}

/// The watches that may need a contact in this step.
Sieve find_near(State& state, std::span<Watch> watches, PairChanges& changes) {
  const float lead = state.horizon / static_cast<float>(state.step_seconds);
  Sieve fresh;
  Sieve spent;
  for (Watch& watch : watches) {
    const Pace& a = state.paces[watch.a];
    const Pace& b = state.paces[watch.b];
    fresh.add(watch, watch.slack == Watch::fresh);
    watch.slack -= closing(watch, b.shift - a.shift) + (a.turned + b.turned);
    spent.add(watch, is_near(state, watch, lead));
  }
  for (const Watch* const watch : fresh.watches()) {
    prefetch(state.pairs[watch->item]);
  }
  for (Watch* const watch : fresh.watches()) {
    classify_pair(state, *watch, changes);
  }
  Sieve near;
  Sieve boxes;
  for (Watch* const watch : spent.watches()) {
    boxes.add(*watch, watch->are_parted_boxes);
    near.add(*watch, !watch->are_parted_boxes);
  }
  measure_box_gaps(state, boxes.watches());
  for (Watch* const watch : boxes.watches()) {
    near.add(*watch, is_near(state, *watch, lead));
  }
  return near;
}

/// `later` are the watches that follow.
void update_run(State& state, std::span<Watch> watches, std::span<const Watch> later,
                PairChanges& changes) {
  find_parted(state, watches, changes);
  const Sieve sieve = find_near(state, watches, changes);

  // Records are fetched a few pairs ahead: first the pair's, and then what that names.
  constexpr size_t ahead = 4;
  const std::span near = sieve.watches();
  for (size_t index = 0; index < near.size() + 2 * ahead; ++index) {
    if (index < near.size()) {
      prefetch(state.pairs[near[index]->item]);
    }
    if (index - ahead < near.size()) {
      const Watch& watch = *near[index - ahead];
      prefetch(state.bodies[watch.a]);
      prefetch(state.bodies[watch.b]);
      prefetch(state.traits[watch.a].material);
      prefetch(state.traits[watch.b].material);
      if (const Pair& pair = state.pairs[watch.item]; pair.contact_count > 0) {
        prefetch(state.contacts[pair.contact]);
      }
    }
    for (size_t next = 4 * index; next < std::min({4 * index + 4, later.size(), pairs_per_run});
         next += 2) {
      prefetch(later[next]);
    }
    if (index >= 2 * ahead) {
      update_pair(state, *near[index - 2 * ahead], changes);
    }
  }
}

}  // namespace

void find_new_pairs(State& state, Jobs& jobs) {
  add_pairs(state, state.broadphase.find_new_pairs(jobs));
}

std::vector<uint32_t> update_contacts(State& state, Jobs& jobs) {
  std::vector<uint32_t> parted;
  std::vector<uint32_t> idle;
  // A contact that wakes an island adds its pairs to those watched.
  for (size_t done = 0; done < state.watches.entries().size();) {
    const std::span<Watch> watches = state.watches.entries().subspan(done);
    done += watches.size();
    std::vector<PairChanges> runs((watches.size() + pairs_per_run - 1) / pairs_per_run);
    jobs.for_ranges(watches.size(), pairs_per_run, [&](size_t begin, size_t end) {
      update_run(state, watches.subspan(begin, end - begin), watches.subspan(end),
                 runs[begin / pairs_per_run]);
    });
    for (const PairChanges& changes : runs) {
      for (const uint32_t contact : changes.ended) {
        remove_contact(state, contact);
      }
      for (const uint32_t pair : changes.toggled) {
        count_touch(state, pair, state.pairs[pair].touch_count == 0);
      }
      for (const PairChanges::Begun& begun : changes.begun) {
        add_contact(state, begun.pair, begun.contact);
      }
      parted.insert(parted.end(), changes.parted.begin(), changes.parted.end());
      idle.insert(idle.end(), changes.idle.begin(), changes.idle.end());
    }
  }
  for (const uint32_t pair : idle) {
    if (!state.awake.contains(state.pairs[pair].a) && !state.awake.contains(state.pairs[pair].b)) {
      state.watches.remove(pair);
    }
  }
  return parted;
}

void count_points(State& state, Jobs& jobs) {
  const std::span<Link> links = state.awake_contacts.entries();
  jobs.for_ranges(links.size(), 4096, [&](size_t begin, size_t end) {
    for (Link& link : links.subspan(begin, end - begin)) {
      link.kind = state.contacts[link.item].point_count();
    }
  });
}

void tidy_pairs(State& state, std::span<const uint32_t> parted) {
  state.broadphase.rebuild_worn_trees();
  remove_pairs(state, parted);
  for (const uint32_t body : state.broadphase.searched()) {
    state.changed_boxes[body] = 0;
  }
}

}  // namespace apsis::physics
