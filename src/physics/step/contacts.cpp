#include "physics/step/contacts.h"

#include <limits>

#include "physics/collide/sweep.h"
#include "physics/state/graph.h"
#include "physics/step/boxes.h"
#include "physics/step/contact_points.h"

namespace apsis::physics {
namespace {

/// What a run of pairs asks of the graph, which only one thread may edit.
struct Changes {
  struct Begun {
    Contact contact;
    uint32_t pair;
  };

  std::vector<Begun> begun;
  std::vector<uint32_t> ended;
  std::vector<uint32_t> parted;
};

/// B as A sees it.
struct Relative {
  Relative(const Body& a, const Body& b, float seconds) {
    const DVec3 offset = b.center - a.center;
    const Quat into_a = conjugate(a.rotation);
    position = DQuat(into_a) * offset;
    rotation = into_a * b.rotation;
    // A ball's spin does not move its surface.
    const Vec3 spin = a.turning_radius > 0 ? a.angular_velocity : Vec3(0);
    const Vec3 velocity = b.velocity - a.velocity - cross(spin, Vec3(offset));
    world_path = velocity * seconds;
    // Gravity stays out of the path, which would otherwise dip into whatever B rolls on.
    straying = std::min(length(b.angular_velocity - spin) * seconds, 1.0F) * b.turning_radius +
               distance(b.gravity, a.gravity) * (seconds * seconds / 2);
  }

  DVec3 position;
  Quat rotation;

  /// How far its centre will move in this step, in the world's axes.
  Vec3 world_path;

  /// How far its surface may stray from that path, by turning and falling.
  float straying;
};

float angle_of(const Quat& small_turn) {
  return 2 * length(Vec3(small_turn.x, small_turn.y, small_turn.z));
}

/// Keeps a contact's points if B has barely moved since they were found.
bool reuse(const Pair& pair, const Body& a, const Body& b, const Relative& relative,
           Contact& contact) {
  if (a.root_inverse_mass == 0) {
    contact.axes = a.rotation;
  }
  const Vec3 shift(relative.position - DVec3(pair.found_at.position));
  const Quat turn = relative.rotation * conjugate(pair.found_at.rotation);
  const float turned = std::max(angle_of(turn), angle_of(a.rotation * conjugate(contact.axes)));
  const float moved = length(shift) + turned * std::max(b.turning_radius, b.inner_radius);
  if (moved >= pair.allowance ||
      moved + length(relative.world_path) + relative.straying > contact_margin(b)) {
    return false;
  }
  contact.center = Vec3(relative.position);
  follow_motion(contact, shift, turn);
  return true;
}

/// A flat face's points stay true as it slides. A curved one's normal soon changes.
float allowance_of(const Geometry& a, const Geometry& b) {
  const float part = a.is_round() || b.is_round() ? 0.001F : 0.02F;
  return std::min(0.01F, part * std::min(a.inner_radius, b.inner_radius));
}

Contact new_contact(const Material& a, const Material& b, const Manifold& manifold) {
  const float restitution = std::max(a.restitution, b.restitution);
  return {.friction = std::sqrt(a.friction * b.friction),
          .restitution = restitution,
          .link = {.kind = static_cast<uint8_t>(manifold.count), .bounces = restitution > 0}};
}

void find_points(State& state, Watch& watch, const Relative& relative, Changes& changes) {
  Pair& pair = state.pairs[watch.item];
  const Geometry& a = state.shapes[pair.a].geometry();
  const Geometry& b = state.shapes[pair.b].geometry();
  const float margin = contact_margin(state.bodies[pair.b]);
  const Approach approach{{Vec3(relative.position), relative.rotation},
                          conjugate(state.bodies[pair.a].rotation) * relative.world_path,
                          margin + relative.straying};
  const SweptManifold found = collide_swept(a, b, approach, pair.axis);
  if (found.manifold.count == 0) {
    watch.slack = found.first_separation - margin / 2;
    if (pair.contact != no_index) {
      changes.ended.push_back(watch.item);
    }
    return;
  }

  watch.slack = 0;
  pair.found_at = {approach.start.position + approach.path * found.fraction, relative.rotation};
  pair.allowance = allowance_of(a, b);
  if (pair.contact == no_index) {
    changes.begun.push_back(
        {new_contact(state.traits[pair.a].material, state.traits[pair.b].material, found.manifold),
         watch.item});
  }
  Contact& contact =
      pair.contact == no_index ? changes.begun.back().contact : state.contacts[pair.contact];
  contact.axes = state.bodies[pair.a].rotation;
  set_points(contact, found.manifold, pair.found_at.position);
  follow_motion(contact, Vec3(relative.position - DVec3(pair.found_at.position)), no_rotation);
}

void update_pair(State& state, Watch& watch, Changes& changes) {
  const Pair& pair = state.pairs[watch.item];
  if (pair.is_disabled != 0) {
    watch.slack = std::numeric_limits<float>::infinity();
    if (pair.contact != no_index) {
      changes.ended.push_back(watch.item);
    }
    return;
  }
  const Body& a = state.bodies[watch.a];
  const Body& b = state.bodies[watch.b];
  // The solver's last pass looks one sub-step further.
  const double horizon = state.step_seconds * (1 + 1.0 / state.settings.substeps);
  const Relative relative(a, b, static_cast<float>(horizon));
  if (pair.contact == no_index || !reuse(pair, a, b, relative, state.contacts[pair.contact])) {
    find_points(state, watch, relative, changes);
  }
}

constexpr size_t pairs_per_run = 256;

void update_run(State& state, std::span<Watch> watches, Changes& changes) {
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
  // A contact that wakes an island adds its pairs to those watched.
  for (size_t done = 0; done < state.watches.entries().size();) {
    const std::span<Watch> watches = state.watches.entries().subspan(done);
    done += watches.size();
    std::vector<Changes> runs((watches.size() + pairs_per_run - 1) / pairs_per_run);
    jobs.for_ranges(watches.size(), pairs_per_run, [&](size_t begin, size_t end) {
      update_run(state, watches.subspan(begin, end - begin), runs[begin / pairs_per_run]);
    });
    for (const Changes& changes : runs) {
      for (const uint32_t pair : changes.ended) {
        remove_contact(state, pair);
      }
      for (const Changes::Begun& begun : changes.begun) {
        add_contact(state, begun.pair, begun.contact);
      }
      parted.insert(parted.end(), changes.parted.begin(), changes.parted.end());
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
