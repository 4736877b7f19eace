#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "physics/broadphase/broadphase.h"
#include "physics/joints/joint_record.h"
#include "physics/settings.h"
#include "physics/state/active_set.h"
#include "physics/state/adjacency.h"
#include "physics/state/pool.h"
#include "physics/state/records.h"
#include "physics/vehicle/fleet.h"
#include "physics/welds/assembly.h"

namespace apsis::physics {

/// Everything that affects a world's future, in flat arrays. A copy is a snapshot.
struct State {
  explicit State(const Settings& chosen) : settings(chosen) { locks.add({}); }

  /// Makes room for every slot of `body_ids`, and clears one.
  void reset_body(uint32_t body);

  bool is_dynamic(uint32_t body) const {
    return traits[body].motion == Motion::dynamic && !traits[body].is_anchored;
  }

  bool is_weld(uint32_t joint) const {
    return static_cast<JointKind>(joints[joint].link.kind) == JointKind::fixed;
  }

  /// Calls `visit(assembly)` for each assembly whose carrier or anchor is `leader`.
  template <typename Visit>
  void for_each_assembly_led_by(uint32_t leader, const Visit& visit) const {
    if (traits[leader].is_hidden) {
      visit(assemblies[seats[leader].assembly]);
    } else if (traits[leader].motion != Motion::dynamic) {
      body_joints.for_each(leader, [&](uint32_t joint, uint32_t other) {
        const uint32_t index = seats[other].assembly;
        if (index != no_index && assemblies[index].members[0].weld == joint) {
          visit(assemblies[index]);
        }
      });
    }
  }

  /// Calls `visit(index)` for each contact of a pair. It may remove the one it is given.
  template <typename Visit>
  void for_each_contact(const Pair& pair, const Visit& visit) const {
    uint32_t contact = pair.contact;
    for (uint32_t left = pair.contact_count; left > 0; --left) {
      visit(std::exchange(contact, left > 1 ? contact_ties[contact].next : no_index));
    }
  }

  void hash_into(Hasher& hasher) const;

  Settings settings;

  /// The length of the last step, which the next is expected to match.
  double step_seconds = 1.0 / 60;
  uint32_t step_count = 1;

  /// How far ahead contacts are sought, in seconds. The solver's last pass looks one sub-step past
  /// the step's end.
  float horizon = 0;

  /// Changes whenever a body or link joins or leaves those that are awake.
  uint64_t graph_version = 1;

  HandlePool<BodyTag> body_ids;
  std::vector<Body> bodies;
  std::vector<Traits> traits;
  std::vector<Shape> shapes;
  std::vector<Pace> paces;
  std::vector<Rest> rests;

  /// The body that the solver moves for each: itself, unless it is welded to others.
  std::vector<uint32_t> carriers;

  /// How far any point of each can move before it could leave its box in the broad phase, in
  /// metres, and 1 if that box has changed since the pairs were last updated.
  std::vector<float> leeways;
  std::vector<uint8_t> changed_boxes;

  std::vector<Push> pushes;
  std::vector<uint32_t> pushed_bodies;
  Pool<Lock> locks;

  /// Dynamic bodies that are not asleep, and kinematic ones that move.
  ActiveSet<AwakeBody> awake;

  Broadphase broadphase;
  Pool<Pair> pairs;
  Adjacency body_pairs;
  ActiveSet<Watch> watches;

  Pool<Contact> contacts;
  std::vector<ContactTies> contact_ties;
  ActiveSet<Link> awake_contacts;

  HandlePool<JointTag> joint_ids;
  std::vector<Joint> joints;
  Adjacency body_joints;
  ActiveSet<Link> awake_joints;
  JointTables joint_tables;
  Fleet fleet;

  /// Those with no members are free.
  std::vector<Assembly> assemblies;
  std::vector<uint32_t> free_assemblies;
  std::vector<Seat> seats;

  /// Bodies that may be welded, but are in no assembly yet.
  std::vector<uint32_t> loose_bodies;

  /// Pairs whose `touch_count` has changed, and events that wait for the end of the step.
  std::vector<uint32_t> stirred_pairs;
  std::vector<Touch> pending_touches;

  // What the last step did.
  std::vector<Touch> touches;
  std::vector<BodyId> settled;
  std::vector<Impact> impacts;
};

}  // namespace apsis::physics
