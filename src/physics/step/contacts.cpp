#include "physics/step/contacts.h"

#include "physics/state/graph.h"
#include "physics/step/pair_update.h"

namespace apsis::physics {
namespace {

constexpr size_t pairs_per_run = 256;

void update_run(State& state, std::span<Watch> watches, PairChanges& changes) {
  // Sifting first lets the records of those that need a look be fetched side by side.
  std::array<Watch*, pairs_per_run> near;
  size_t count = 0;
  for (Watch& watch : watches) {
    const Pace& a = state.paces[watch.a];
    const Pace& b = state.paces[watch.b];
    if ((a.box_changed | b.box_changed) != 0 &&
        !state.broadphase.bounds(watch.a).overlaps(state.broadphase.bounds(watch.b))) {
      changes.parted.push_back(watch.item);
      continue;
    }
    if (watch.slack == Watch::fresh && !state.awake.contains(watch.a) &&
        !state.awake.contains(watch.b)) {
      changes.idle.push_back(watch.item);
    }
    watch.slack -= a.moved + b.moved;
    near[count] = &watch;
    count += watch.slack <= a.reach + b.reach ? 1 : 0;
  }
  for (size_t index = 0; index < count; ++index) {
    if (const uint32_t contact = state.pairs[near[index]->item].contact; contact != no_index) {
      const auto* const bytes = reinterpret_cast<const char*>(&state.contacts[contact]);
      for (size_t line = 0; line < sizeof(Contact); line += 64) {
        __builtin_prefetch(bytes + line);
      }
    }
  }
  for (size_t index = 0; index < count; ++index) {
    update_pair(state, *near[index], changes);
  }
}

}  // namespace

void find_new_pairs(State& state, Jobs& jobs) {
  for (const auto [first, second] : state.broadphase.find_new_pairs(jobs)) {
    add_pair(state, first, second);
  }
}

void update_contacts(State& state, Jobs& jobs) {
  std::vector<uint32_t> parted;
  std::vector<uint32_t> idle;
  // A contact that wakes an island adds its pairs to those watched.
  for (size_t done = 0; done < state.watches.entries().size();) {
    const std::span<Watch> watches = state.watches.entries().subspan(done);
    done += watches.size();
    std::vector<PairChanges> runs((watches.size() + pairs_per_run - 1) / pairs_per_run);
    jobs.for_ranges(watches.size(), pairs_per_run, [&](size_t begin, size_t end) {
      update_run(state, watches.subspan(begin, end - begin), runs[begin / pairs_per_run]);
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
  for (const uint32_t pair : parted) {
    remove_pair(state, pair);
  }
  for (const uint32_t body : state.broadphase.searched()) {
    state.paces[body].box_changed = 0;
  }
}

}  // namespace apsis::physics
