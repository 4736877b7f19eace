#pragma once

#include <cstdint>
#include <vector>

#include "physics/broadphase/broadphase.h"
#include "physics/joints/joint_record.h"
#include "physics/settings.h"
#include "physics/state/active_set.h"
#include "physics/state/adjacency.h"
#include "physics/state/pool.h"
#include "physics/state/records.h"

namespace apsis::physics {

/// Everything that affects a world's future, in flat arrays. A copy is a snapshot.
struct State {
  /// Makes room for every slot of `body_ids`, and clears one.
  void reset_body(uint32_t body);

  bool is_dynamic(uint32_t body) const { return traits[body].motion == Motion::dynamic; }

  void hash_into(Hasher& hasher) const;

  Settings settings;

  /// The length of the last step, which the next is expected to match.
  double step_seconds = 1.0 / 60;
  uint32_t step_count = 1;

  /// Changes whenever a body or link joins or leaves those that are awake.
  uint64_t graph_version = 1;

  HandlePool<BodyTag> body_ids;
  std::vector<Body> bodies;
  std::vector<Traits> traits;
  std::vector<Shape> shapes;
  std::vector<Pace> paces;
  std::vector<Rest> rests;

  /// Dynamic bodies that are not asleep, and kinematic ones that move.
  ActiveSet<AwakeBody> awake;

  Broadphase broadphase;
  Pool<Pair> pairs;
  Adjacency body_pairs;
  ActiveSet<Watch> watches;

  Pool<Contact> contacts;
  ActiveSet<Link> awake_contacts;

  HandlePool<JointTag> joint_ids;
  std::vector<Joint> joints;
  Adjacency body_joints;
  ActiveSet<Link> awake_joints;

  // What the last step did.
  std::vector<BodyId> settled;
  std::vector<Impact> impacts;
};

}  // namespace apsis::physics
