#include "physics/state/state.h"

namespace apsis::physics {

void State::reset_body(uint32_t body) {
  const uint32_t count = body_ids.slot_count();
  const auto reset = [&](auto&... arrays) { ((arrays.resize(count), arrays[body] = {}), ...); };
  reset(bodies, traits, shapes, paces, rests, carriers, leeways, changed_boxes, pushes, seats);
  carriers[body] = body;
  body_pairs.resize(count);
  body_joints.resize(count);
}

void State::hash_into(Hasher& hasher) const {
  hasher.add(settings.substeps, settings.sleep, step_seconds, step_count);

  body_ids.hash_into(hasher);
  hasher.add_array(bodies);
  hasher.add_array(traits);
  hasher.add_array(paces);
  hasher.add_array(rests);
  hasher.add_array(leeways);
  hasher.add_array(pushes);
  locks.hash_into(hasher);
  hasher.add_array(awake.entries());
  for (const Shape& shape : shapes) {
    hasher.add(shape.hash());
  }

  broadphase.hash_into(hasher);
  pairs.hash_into(hasher);
  body_pairs.hash_into(hasher);
  hasher.add_array(watches.entries());
  contacts.hash_into(hasher);
  hasher.add_array(contact_ties);
  hasher.add_array(awake_contacts.entries());

  joint_ids.hash_into(hasher);
  hasher.add_array(joints);
  body_joints.hash_into(hasher);
  hasher.add_array(awake_joints.entries());
  for (const Assembly& assembly : assemblies) {
    assembly.hash_into(hasher);
  }
  hasher.add_array(loose_bodies);
  joint_tables.hash_into(hasher);
  fleet.hash_into(hasher);
}

}  // namespace apsis::physics
