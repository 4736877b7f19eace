#pragma once

#include <array>
#include <cstdint>
#include <glm/vec4.hpp>

#include "physics/body.h"
#include "physics/collide/collide.h"
#include "physics/state/link.h"

// What a world stores of each thing. These are hashed as bytes, so they have no padding, and the
// solver reads them in rows of four floats, so the order of their fields matters.

namespace apsis::physics {

/// A body in its principal frame.
struct alignas(64) Body {
  Pose pose() const { return {center, normalize(DQuat(rotation))}; }

  DVec3 center{0};

  /// How far its surface can move when it turns by a radian, in metres.
  float turning_radius = 0;
  float inner_radius = 0;

  Quat rotation = no_rotation;

  Vec3 velocity{0};
  float root_inverse_mass = 0;

  /// The steady angular velocity that turns it as far in this step as tumbling freely would.
  Vec3 mean_spin{0};
  float spare = 0;

  Vec3 root_inverse_inertia{0};
  /// Its index in `State::locks`, which is 0 if it has none.
  float lock = 0;

  Vec3 angular_velocity{0};
  float angular_damping = 0;

  Vec3 gravity{0};
  float linear_damping = 0;
};
static_assert(sizeof(Body) == 128);

/// What the step seldom needs of a body.
struct Traits {
  uint64_t tag = 0;
  Material material;
  float mass = 0;

  /// A bit for the colour of each of its contacts and joints.
  uint32_t colors = 0;

  Motion motion = Motion::fixed;
  bool can_sleep = true;
  bool keeps_spin = false;

  /// It is dynamic, but welded to a body that is not, and so acts as that does.
  bool is_anchored = false;

  /// It is the carrier of an assembly, which users never see.
  bool is_hidden = false;
  std::array<uint8_t, 7> spare{};
};
static_assert(sizeof(Traits) == 40);

/// What the user has applied for the next step, in the world's axes.
struct alignas(32) Push {
  Vec3 force{0};
  uint32_t is_listed = 0;
  Vec3 torque{0};
  float spare = 0;
};

/// `Locks` as the solver needs them.
struct alignas(16) Lock {
  /// The part of a vector along which the body can move.
  Vec3 free_part(const Vec3& vector) const {
    return vector * keeps + axis * (dot(axis, vector) * (1 - 2 * keeps));
  }

  /// If `keeps` is 1, the one locked axis; if 0, the one free axis. Zero if there is no such axis.
  Vec3 axis{0};
  float keeps = 1;

  /// Like the body's axes times `root_inverse_inertia`, but spanning only `free_spins`.
  std::array<glm::vec4, 3> spins{};

  /// The axes about which it can turn, and zeros.
  std::array<Vec3, 3> free_spins{};

  /// `Locks::translation` and `Locks::axes`.
  Vec3 held{0};
  Quat axes = no_rotation;
};

/// How a body moves, in metres and in the world's axes. It lets most tests be skipped.
struct alignas(32) Pace {
  /// In the last step: how its centre moved, and how much further any point did by turning.
  Vec3 shift{0};
  float turned = 0;

  /// The same in the next step, if nothing stops it. `straying` also covers its fall.
  Vec3 path{0};
  float straying = 0;
};

/// How a body has moved since it came to the place where it is.
struct Rest {
  Vec3 drift{0};
  Vec3 turn{0};
  float seconds = 0;

  /// What the last step added to its velocity and spin.
  Vec3 speed_up{0};
  Vec3 spin_up{0};
};

struct AwakeBody {
  uint32_t item;
};

enum class PairMode : uint8_t {
  solid,
  sensor,
  /// A joint keeps them from colliding, or welds leave neither free to give way.
  disabled,
};

/// Two bodies whose boxes overlap. B is the smaller, and is described in A's principal frame.
struct alignas(64) Pair {
  uint32_t a = 0;
  uint32_t b = 0;

  /// The first of its contacts.
  uint32_t contact = no_index;

  uint16_t contact_count = 0;
  PairMode mode = PairMode::solid;

  /// As the last event said.
  bool is_touching = false;

  /// Where B was when the contacts were last sought.
  LocalPose found_at;

  /// How far B may move from there before they must be sought again, in metres.
  float allowance = 0;

  SeparatingAxis axis;
  /// How many of its contacts touch; for a sensor, 1 while they overlap.
  uint32_t touch_count = 0;

  /// Whether either body has a carrier other than itself.
  bool has_riders = false;

  /// Whether it has been settled which is A.
  bool is_ordered = false;
  bool are_boxes = false;
  uint8_t spare = 0;
};
static_assert(sizeof(Pair) == 64);

/// A pair with a body that is awake.
struct alignas(32) Watch {
  /// The slack of one that has not been looked at.
  static constexpr float fresh = -1e30F;

  uint32_t item;
  uint32_t a;
  uint32_t b;

  /// They are at least this far from needing a contact, in metres.
  float slack = fresh;

  /// The direction from A to B in which that is so. If it is so in every direction, this is zero
  /// and `is_all_round` is set.
  Vec3 normal{0};
  bool is_all_round = false;

  /// Whether they are two boxes with no contact.
  bool are_parted_boxes = false;
  std::array<uint8_t, 2> spare{};
};

/// One value for each point of a contact.
using PerPoint = std::array<float, Manifold::most_points>;

/// Up to four points at which a pair touches, or may touch in this step.
struct alignas(64) Contact {
  /// The separation of a point that is not in use.
  static constexpr float unused = 1e9F;
  static constexpr float apart = -1;

  Vec3 point(size_t index) const { return {points[0][index], points[1][index], points[2][index]}; }

  uint8_t point_count() const {
    uint8_t count = 0;
    for (const float separation : found_separations) {
      count += separation < unused / 2 ? 1 : 0;
    }
    return count;
  }

  /// A's rotation, in whose axes the rest is given. If A is dynamic, it is as it was when the
  /// points were found. A tall stack then feels no torque from a slight lean, which would make it
  /// buckle on its soft contacts where a real one stands.
  Quat axes = no_rotation;

  /// From A towards B.
  Vec3 normal{0};
  float friction = 0;

  /// From A's centre to B's.
  Vec3 center{0};
  float restitution = 0;

  /// By axis. They are on B, from its centre.
  std::array<PerPoint, 3> points{};
  PerPoint separations{};

  /// What the last sub-step applied to B, in N s. Friction is in the world's axes.
  PerPoint impulses{};
  Vec3 friction_impulse{0};
  float twist_impulse = 0;

  /// As they were at `Pair::found_at`.
  PerPoint found_separations{};
  Vec3 found_normal{0};
  uint16_t normal_is_on_b = 0;

  /// The low bits of the step in which it last made an impact, with the top bit set.
  uint16_t impact_step = 0;

  Vec2 rolling_impulse{0};

  /// The torque against rolling for each newton of load, in metres.
  float rolling_arm = 0;

  /// The impulse along the normal over the whole of the last step, or `apart`.
  float total_impulse = apart;
};
static_assert(sizeof(Contact) == 192);

/// A contact's place in the graph.
struct ContactTies {
  Link link;
  uint32_t pair = 0;

  /// The pair's next contact.
  uint32_t next = no_index;
};

}  // namespace apsis::physics
