#pragma once

#include <vector>

#include "physics/collide/parts.h"
#include "physics/state/state.h"

namespace apsis::physics {

/// What a run of pairs asks of the graph, which only one thread may edit.
struct PairChanges {
  struct Begun {
    Contact contact;
    uint32_t pair;
  };

  std::vector<Begun> begun;

  /// Contacts that are no longer needed.
  std::vector<uint32_t> ended;

  /// Sensors' pairs that have begun or ceased to overlap.
  std::vector<uint32_t> toggled;

  /// Pairs whose boxes no longer overlap, and those with no body awake.
  std::vector<uint32_t> parted;
  std::vector<uint32_t> idle;
};

/// Brings one pair's contacts up to date for this step. It may be called for many pairs at once.
void update_pair(State& state, Watch& watch, PairChanges& changes);

/// Comes first for a pair that is new, or whose bodies have been woken or changed.
void classify_pair(State& state, Watch& watch, PairChanges& changes);

}  // namespace apsis::physics
