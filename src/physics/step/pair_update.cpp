#include "physics/step/pair_update.h"

#include <algorithm>
#include <limits>

#include "physics/collide/planet.h"
#include "physics/state/graph.h"
#include "physics/step/boxes.h"
#include "physics/step/contact_points.h"

namespace apsis::physics {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

/// How far through the step a rocking contact is found. Above 0.3 the rocking dies away.
constexpr float lead_part = 0.6F;

float angle_of(const Quat& small_turn) {
  return 2 * length(Vec3(small_turn.x, small_turn.y, small_turn.z));
}

/// A flat face's points stay true as it slides. A curved one's normal soon changes.
float allowance_of(const Geometry& a, const Geometry& b) {
  const float thinnest = std::min(a.inner_radius, b.inner_radius);
  if (!(a.is_curved || b.is_curved) || is_planet_to(a, b)) {
    return std::min(0.01F, 0.02F * thinnest);
  }
  // The point of contact runs over a flat face by the other's radius for each radian.
  return std::min(
      0.01F, 0.001F * thinnest *
                 (b.is_round() || !a.is_round() ? 1 : std::min(b.core_radius / a.radius, 1.0F)));
}

/// That of whichever rolls: the larger round one, or else the smaller body.
float rolling_radius(const Geometry& a, const Geometry& b, const Body& body_a) {
  const auto radius = [](const Geometry& shape) {
    return shape.kind == ShapeKind::cylinder ? shape.half_extents.x : shape.radius;
  };
  const float larger = std::max(body_a.root_inverse_mass > 0 ? radius(a) : 0, radius(b));
  return larger > 0 ? larger : b.inner_radius;
}

/// One pair, with B as A sees it.
class PairUpdate {
 public:
  PairUpdate(State& state, Watch& watch, PairChanges& changes)
      : state_(state),
        watch_(watch),
        changes_(changes),
        pair_(state.pairs[watch.item]),
        a_(state.bodies[watch.a]),
        b_(state.bodies[watch.b]),
        axes_(a_.rotation) {
    const DVec3 offset = b_.center - a_.center;
    const Quat into_a = conjugate(a_.rotation);
    position_ = DQuat(into_a) * offset;
    rotation_ = into_a * b_.rotation;
    stance_.position = Vec3(position_);
    if (pair_.has_riders) {
      stance_.offset_a = into_a * Vec3(a_.center - state.bodies[state.carriers[watch.a]].center);
      stance_.offset_b = into_a * Vec3(b_.center - state.bodies[state.carriers[watch.b]].center);
    }

    const float seconds = state.horizon;
    const Vec3 spin = spin_of_a();
    world_path_ = (b_.velocity - a_.velocity - cross(spin, Vec3(offset))) * seconds;
    // Gravity stays out of the path, which would otherwise dip into whatever B rolls on.
    straying_ = std::min(length(b_.angular_velocity - spin) * seconds, 1.0F) * b_.turning_radius +
                distance(b_.gravity, a_.gravity) * (seconds * seconds / 2);
  }

  /// Keeps the contacts' points if B has barely moved since they were found.
  bool reuse() {
    const Vec3 shift(position_ - DVec3(pair_.found_at.position));
    const float room = contact_margin(b_) - length(world_path_) - straying_;
    const float allowed = std::min(pair_.allowance, room) - length(shift);
    if (allowed <= 0) {
      return false;
    }
    const bool is_a_fixed = a_.root_inverse_mass == 0;
    const Quat turn = rotation_ * conjugate(pair_.found_at.rotation);
    const float lean =
        is_a_fixed ? 0 : angle_of(a_.rotation * conjugate(state_.contacts[pair_.contact].axes));
    if (std::max(angle_of(turn), lean) * std::max(b_.turning_radius, b_.inner_radius) >= allowed) {
      return false;
    }
    state_.for_each_contact(pair_, [&](uint32_t index) {
      Contact& contact = state_.contacts[index];
      if (is_a_fixed) {
        contact.axes = a_.rotation;
      }
      contact.center = stance_.position + (stance_.offset_a - stance_.offset_b);
      follow_motion(contact, stance_, shift, turn);
    });
    return true;
  }

  /// Whether B is still within the room that was found round it. Unlike the watch, this sees that
  /// B stays put in a hull or drum that turns.
  bool stays_clear() {
    if (pair_.allowance == 0) {
      return false;
    }
    const float moved =
        distance(stance_.position, pair_.found_at.position) +
        angle_of(rotation_ * conjugate(pair_.found_at.rotation)) * b_.turning_radius;
    const float margin = contact_margin(b_);
    watch_.slack = pair_.allowance - moved - margin / 2;
    return pair_.allowance - moved > length(world_path_) + straying_ + margin;
  }

  void find_contacts() {
    const std::span<const Patch> patches = find_patches();
    if (patches.size() == 1 && pair_.contact_count == 1) {
      fill(state_.contacts[pair_.contact], patches[0]);
      renew_if_bounce_changed(pair_.contact);
    } else if (!patches.empty() || pair_.contact_count > 0) {
      match(patches);
    }
    pair_.found_at = {stance_.position, rotation_};
    if (patches.empty()) {
      pair_.allowance = watch_.is_all_round ? watch_.slack + contact_margin(b_) / 2 : 0;
    } else {
      pair_.allowance = is_swept_ ? 0 : allowance_of(geometry(watch_.a), geometry(watch_.b));
    }
  }

  /// A body that passes through during the step counts, however fast it is.
  void sense() {
    const auto overlaps = [&](const Patch& patch) {
      const float closing = -dot(patch.manifold.normal, path_);
      const float closed = std::max(closing * (1 - patch.fraction), -closing * patch.fraction);
      return patch.manifold.separation < closed;
    };
    const auto seconds = static_cast<float>(state_.step_seconds);
    world_path_ *= seconds / state_.horizon;
    if (std::ranges::any_of(find_patches(), overlaps) != (pair_.touch_count > 0)) {
      changes_.toggled.push_back(watch_.item);
    }
  }

 private:
  const Geometry& geometry(uint32_t body) const { return state_.shapes[body].geometry(); }

  /// Whether a flat body is rocking on a curved one. Its point of contact then runs to and fro, and
  /// one that lagged half a step behind would feed it energy.
  bool rocks() const {
    const Geometry& a = geometry(watch_.a);
    const Geometry& b = geometry(watch_.b);
    return pair_.contact_count > 0 && a.is_curved != b.is_curved && !is_planet_to(a, b) &&
           (a.is_curved ? b_ : a_).root_inverse_mass > 0 &&
           length(world_path_) + straying_ < 0.25F * std::min(a_.inner_radius, b_.inner_radius);
  }

  /// How B turns in A's frame during the lead.
  Vec3 lead_turn() const {
    return conjugate(a_.rotation) * (b_.angular_velocity - spin_of_a()) *
           (lead_part * state_.horizon);
  }

  /// Has the points found where the bodies will be part of the way through the step.
  void lead(Approach& approach) {
    const auto small_rotation = [](const Vec3& turn) { return normalize(Quat(1, turn / 2.0F)); };
    approach.start = {stance_.position + path_ * lead_part,
                      small_rotation(lead_turn()) * rotation_};
    approach.path *= 1 - lead_part;
    axes_ = small_rotation(spin_of_a() * (lead_part * state_.horizon)) * a_.rotation;
  }

  /// Gives the separations as they are at the start of the step.
  void undo_lead(Patch& patch) const {
    patch.fraction = lead_part + patch.fraction * (1 - lead_part);
    Manifold& manifold = patch.manifold;
    const Vec3 center = stance_.position + path_ * patch.fraction;
    for (Manifold::Point& point : std::span(manifold.points).first(manifold.count)) {
      point.separation -= dot(manifold.normal, cross(lead_turn(), point.on_a - center));
    }
  }

  /// A ball's spin does not move its surface.
  Vec3 spin_of_a() const { return a_.turning_radius > 0 ? a_.angular_velocity : Vec3(0); }

  std::span<const Patch> find_patches() {
    thread_local std::vector<Patch> patches;
    patches.clear();
    const float margin = contact_margin(b_);
    path_ = conjugate(a_.rotation) * world_path_;
    Approach approach{{stance_.position, rotation_}, path_, margin + straying_};
    const bool leads = rocks();
    if (leads) {
      lead(approach);
    }
    const Geometry& a = geometry(watch_.a);
    const Geometry& b = geometry(watch_.b);
    const Clearance clearance = collide_parts(a, b, approach, pair_.axis, patches);
    is_swept_ = std::ranges::any_of(patches, [](const Patch& patch) { return patch.fraction > 0; });
    if (leads) {
      std::ranges::for_each(patches, [&](Patch& patch) { undo_lead(patch); });
    }
    const bool is_clear = patches.empty() && !leads;
    watch_.slack = is_clear ? clearance.distance - margin / 2 : 0;
    watch_.normal = is_clear ? a_.rotation * clearance.normal : Vec3(0);
    watch_.is_all_round = is_clear && clearance.normal == Vec3(0);
    watch_.are_parted_boxes = is_clear && pair_.are_boxes;
    return std::span(patches).first(std::min<size_t>(patches.size(), UINT16_MAX));
  }

  void fill(Contact& contact, const Patch& patch) const {
    const Material& a =
        patch.material_a != nullptr ? *patch.material_a : state_.traits[watch_.a].material;
    const Material& b =
        patch.material_b != nullptr ? *patch.material_b : state_.traits[watch_.b].material;
    contact.friction = std::sqrt(a.friction * b.friction);
    contact.restitution = std::max(a.restitution, b.restitution);
    contact.rolling_arm = std::max(a.rolling_resistance, b.rolling_resistance);
    if (contact.rolling_arm > 0) {
      contact.rolling_arm *= rolling_radius(geometry(watch_.a), geometry(watch_.b), a_);
    } else {
      contact.rolling_impulse = Vec2(0);
    }
    contact.axes = axes_;
    set_points(contact, patch, stance_, path_);
    // What rounding took from the position.
    const float rise = dot(contact.normal, Vec3(position_ - DVec3(stance_.position)));
    for (float& separation : contact.separations) {
      separation += rise;
    }
  }

  /// The solver's plan says which contacts can bounce, so one that starts to must be made anew.
  void renew_if_bounce_changed(uint32_t index) {
    if (state_.contacts[index].restitution > 0 && !state_.contact_ties[index].link.bounces) {
      changes_.ended.push_back(index);
      changes_.begun.push_back({state_.contacts[index], watch_.item});
      changes_.begun.back().contact.total_impulse = Contact::apart;
    }
  }

  /// Gives each patch the most like of the old contacts, or a new one.
  void match(std::span<const Patch> patches) {
    std::vector<uint32_t>& unmatched = changes_.ended;
    const auto first = static_cast<ptrdiff_t>(unmatched.size());
    state_.for_each_contact(pair_, [&](uint32_t index) { unmatched.push_back(index); });
    for (const Patch& patch : patches) {
      auto best = unmatched.end();
      float least = infinity;
      for (auto old = unmatched.begin() + first; old != unmatched.end(); ++old) {
        if (const float value = difference(state_.contacts[*old], patch, stance_, path_);
            value < least) {
          least = value;
          best = old;
        }
      }
      Contact fresh = best == unmatched.end() ? Contact{} : state_.contacts[*best];
      fill(fresh, patch);
      if (best != unmatched.end() &&
          (fresh.restitution == 0 || state_.contact_ties[*best].link.bounces)) {
        state_.contacts[*best] = fresh;
        unmatched.erase(best);
      } else {
        fresh.total_impulse = Contact::apart;
        changes_.begun.push_back({fresh, watch_.item});
      }
    }
  }

  State& state_;
  Watch& watch_;
  PairChanges& changes_;
  Pair& pair_;
  const Body& a_;
  const Body& b_;

  /// For `Contact::axes`.
  Quat axes_;

  DVec3 position_;
  Quat rotation_;
  Stance stance_;

  /// How far B's centre will move in this step, in the world's axes and in A's.
  Vec3 world_path_;
  Vec3 path_{0};

  /// How far its surface may stray from that path, by turning and falling.
  float straying_;

  bool is_swept_ = false;
};

PairMode mode_of(const State& state, uint32_t a, uint32_t b) {
  if (state.carriers[a] == state.carriers[b] || joint_disables(state, a, b)) {
    return PairMode::disabled;
  }
  if (state.broadphase.filter(a).is_sensor || state.broadphase.filter(b).is_sensor) {
    return PairMode::sensor;
  }
  return state.is_dynamic(a) || state.is_dynamic(b) ? PairMode::solid : PairMode::disabled;
}

}  // namespace

void classify_pair(State& state, Watch& watch, PairChanges& changes) {
  Pair& pair = state.pairs[watch.item];
  const auto size = [&](uint32_t body) {
    return state.bodies[body].turning_radius + state.bodies[body].inner_radius;
  };
  if (!std::exchange(pair.is_ordered, true) && size(pair.a) < size(pair.b)) {
    std::swap(pair.a, pair.b);
    std::swap(watch.a, watch.b);
  }
  pair.mode = mode_of(state, pair.a, pair.b);
  pair.has_riders = state.carriers[pair.a] != pair.a || state.carriers[pair.b] != pair.b;
  if (!state.awake.contains(pair.a) && !state.awake.contains(pair.b)) {
    changes.idle.push_back(watch.item);
  }
  if (pair.contact_count == 0) {
    pair.allowance = 0;
  }
  pair.are_boxes = state.shapes[pair.a].geometry().kind == ShapeKind::box &&
                   state.shapes[pair.b].geometry().kind == ShapeKind::box;
  watch = {watch.item, watch.a, watch.b, 0};
  watch.are_parted_boxes = pair.are_boxes && pair.mode != PairMode::disabled &&
                           pair.contact_count == 0 && pair.touch_count == 0;
}

void update_pair(State& state, Watch& watch, PairChanges& changes) {
  const Pair& pair = state.pairs[watch.item];
  if (pair.mode == PairMode::disabled) {
    watch.slack = infinity;
    return;
  }
  PairUpdate update(state, watch, changes);
  if (pair.mode == PairMode::sensor) {
    update.sense();
  } else if (!(pair.contact_count == 0 ? update.stays_clear() : update.reuse())) {
    update.find_contacts();
  }
}

}  // namespace apsis::physics
