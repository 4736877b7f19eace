#include "physics/character/motor.h"

#include <algorithm>

#include "physics/character/footing.h"

namespace apsis::physics {
namespace {

/// A foot this near the ground bears on it, in metres.
constexpr double bearing_gap = 0.003;

/// It leaves the ground when something throws it up this fast, in m/s.
constexpr double throw_speed = 2;

/// It climbs and descends ledges at least this fast, in m/s.
constexpr double stair_speed = 1.5;

/// Pushed this far from where it stood, it stands somewhere new, in metres.
constexpr double foothold_reach = 0.01;

/// One step of the motor. It steers the centre of the ball at the bottom of the capsule, the foot.
class Stride {
 public:
  Stride(World& world, BodyId body, const CharacterSettings& settings, const Vec3& gravity,
         double seconds, CharacterState& state)
      : world_(world),
        body_(body),
        settings_(settings),
        state_(state),
        seconds_(seconds),
        gravity_(gravity),
        rotation_(world.pose(body).rotation),
        up_(direction_or(-gravity_, rotation_ * DVec3(0, 1, 0))),
        leg_(rotation_ * DVec3(0, settings.radius - settings.height / 2, 0)),
        foot_(world.center_of_mass(body) + leg_),
        velocity_(world.velocity(body)),
        probe_(world, body, settings, up_) {}

  void take(const CharacterInput& input) {
    const DVec3 righting = righting_turn();
    DVec3 turn = righting + rotation_ * DVec3(0, input.turn, 0);
    const DQuat heading = rotation_by(turn_between(rotation_ * DVec3(0, 1, 0), up_)) * rotation_ *
                          rotation_by(DVec3(0, input.turn, 0));
    const DVec3 wanted = heading * DVec3(input.move.x, 0, -input.move.y);

    const std::optional<Footing> footing = find_footing();
    state_.ground = footing && !input.jump ? footing->body : BodyId{};
    if (footing) {
      turn += up_ * (dot(DVec3(world_.angular_velocity(footing->body)), up_) * seconds_);
      walk(*footing, wanted, input.jump, (rotation_by(turn) * leg_ - leg_) / seconds_);
    } else {
      fly(wanted);
    }
    world_.set_velocity(body_, Vec3(velocity_), Vec3(turn / seconds_));
    world_.set_gravity(body_, Vec3(gravity_));
  }

 private:
  /// Starts and ends smoothly, so that the view does too.
  DVec3 righting_turn() {
    const DVec3 whole = turn_between(rotation_ * DVec3(0, 1, 0), up_);
    const double acceleration = 4 * settings_.righting_speed;
    const double rate =
        std::min({double{settings_.righting_speed}, state_.righting_rate + acceleration * seconds_,
                  std::sqrt(2 * acceleration * length(whole)), length(whole) / seconds_});
    state_.righting_rate = static_cast<float>(rate);
    return clamp_length(whole, rate * seconds_);
  }

  /// The velocity that takes the foot to where `ground` will have carried it.
  DVec3 carried_velocity(BodyId ground) const {
    const DVec3 lever = foot_ - world_.center_of_mass(ground);
    const DQuat turn = rotation_by(DVec3(world_.angular_velocity(ground)) * seconds_);
    return DVec3(world_.velocity(ground)) + (turn * lever - lever) / seconds_;
  }

  DVec3 foot_velocity() const {
    return velocity_ + cross(DVec3(world_.angular_velocity(body_)), leg_);
  }

  std::optional<Footing> find_footing() const {
    if (gravity_ == DVec3(0)) {
      return std::nullopt;
    }
    const double reach = state_.ground ? settings_.step_height + bearing_gap : bearing_gap;
    std::optional<Footing> footing = probe_.find(foot_, 0, reach + 0.01 * settings_.radius);
    if (footing) {
      const DVec3 relative = foot_velocity() - carried_velocity(footing->body);
      if (state_.ground ? dot(relative, up_) > std::max(state_.climb_speed, 0.0F) + throw_speed
                        : dot(relative, footing->normal) > 0.2) {
        footing.reset();
      }
    }
    return footing;
  }

  void fly(const DVec3& wanted) {
    state_.has_foothold = false;
    state_.climb_speed = 0;
    if (wanted != DVec3(0)) {
      const DVec3 drift = reject(velocity_ - DVec3(state_.ground_velocity), up_);
      velocity_ += clamp_length(wanted - drift, settings_.air_acceleration * seconds_);
    }
  }

  /// Standing still, it returns to one spot on the ground, so that no rounding can add up.
  DVec3 keep_foothold(BodyId ground, const DVec3& wanted, const DVec3& present) {
    const Pose frame = world_.pose(ground);
    const DVec3 back = reject(frame.to_outer(state_.foothold) - foot_, up_);
    const bool stands = wanted == DVec3(0) && length(present) <= settings_.acceleration * seconds_;
    if (stands && state_.has_foothold && length(back) < foothold_reach) {
      return back * (0.5 / seconds_);
    }
    state_.has_foothold = stands;
    state_.foothold = stands ? frame.to_local(foot_) : DVec3(0);
    return wanted;
  }

  /// How far the foot should rise while it makes `stride`, to stay on the ground.
  double rise_over(const Footing& footing, const DVec3& stride, const DVec3& wanted) const {
    const double step = settings_.step_height;
    const double radius = settings_.radius;
    const std::optional<Footing> next =
        length(stride) > bearing_gap ? probe_.find(foot_ + stride, step, step) : std::nullopt;
    const Footing& ground = next ? *next : footing;
    // The contact's own slight sag is left alone.
    double rise = ground.rise_from(foot_ + stride, up_, radius) -
                  std::clamp(footing.rise_from(foot_, up_, radius), 0.0, bearing_gap);
    if (wanted != DVec3(0)) {
      // It starts up a ledge before it gets there, so that it keeps its pace.
      const DVec3 ahead = foot_ + stride + normalize(wanted) * radius;
      const std::optional<Footing> ledge = probe_.find(ahead, step, 0);
      if (ledge && dot(ledge->point - ground.point, ground.normal) > 0.02) {
        const double height = dot(ledge->point - foot_, up_) + radius;
        const double way = length(reject(ledge->point - foot_, up_)) - radius / 2;
        const double pace = std::max(length(stride), length(wanted) * seconds_ / 2);
        if (is_step(*ledge)) {
          rise = std::max(rise, std::min(height, step) * std::min(pace / std::max(way, 1e-3), 1.0));
        }
      }
    }
    const double most =
        std::max(length(stride) * sine(settings_.max_slope) / cosine(settings_.max_slope),
                 stair_speed * seconds_);
    return std::clamp(rise, -most, most);
  }

  /// Whether its top is within a step of the foot, and it is not something to kick.
  bool is_step(const Footing& ledge) const {
    return dot(ledge.point - foot_, up_) + settings_.radius <= settings_.step_height + 0.01 &&
           world_.mass(ledge.body) >= settings_.mass / 2;
  }

  void walk(const Footing& footing, const DVec3& wanted, bool jumps, const DVec3& leg_velocity) {
    const DVec3 carried = carried_velocity(footing.body);
    DVec3 level = reject(foot_velocity() - carried, up_);
    level += clamp_length(keep_foothold(footing.body, wanted, level) - level,
                          settings_.acceleration * seconds_);
    const double slope_speed = -dot(level, footing.normal) / dot(up_, footing.normal);
    const double climb =
        jumps ? std::max(double{settings_.jump_speed}, slope_speed + settings_.jump_speed / 2)
              : rise_over(footing, level * seconds_, wanted) / seconds_;
    state_.ground_velocity = Vec3(carried);
    state_.climb_speed = static_cast<float>(climb);

    // Its legs bear what the contact does not: the pull along a slope, or all of it on a stair.
    const bool bears = !footing.is_edge &&
                       footing.rise_from(foot_, up_, settings_.radius) > -bearing_gap &&
                       (climb - slope_speed) * seconds_ < bearing_gap;
    const DVec3 felt = footing.normal * (bears ? dot(gravity_, footing.normal) : 0);
    const DVec3 velocity = carried + level + up_ * climb - leg_velocity;
    push_back(footing, velocity - velocity_ + (jumps ? DVec3(0) : (felt - gravity_) * seconds_));
    velocity_ = velocity;
    gravity_ = jumps ? gravity_ : felt;
  }

  /// What is lighter than the character takes only as much as would move it as fast.
  void push_back(const Footing& footing, const DVec3& change) {
    if (world_.motion(footing.body) == Motion::dynamic) {
      const double mass = std::min(settings_.mass, world_.mass(footing.body) / 4);
      world_.apply_impulse(footing.body, Vec3(-change * mass), footing.point);
    }
  }

  World& world_;
  BodyId body_;
  const CharacterSettings& settings_;
  CharacterState& state_;
  double seconds_;

  DVec3 gravity_;
  DQuat rotation_;
  DVec3 up_;

  /// From the centre of mass to the foot.
  DVec3 leg_;
  DVec3 foot_;
  DVec3 velocity_;
  FootProbe probe_;
};

}  // namespace

Result<BodyDefinition> character_body(const CharacterSettings& settings) {
  if (!(settings.height >= 2 * settings.radius)) {
    return failure("a character's height must be at least twice its radius of {} m, not {} m",
                   settings.radius, settings.height);
  }
  if (!(settings.radius >= 10 * smallest_extent)) {
    return failure("a character's radius must be at least {} m", 10 * smallest_extent);
  }
  return Shape::capsule(settings.radius, settings.height / 2 - settings.radius)
      .map([&](const Shape& capsule) {
        return BodyDefinition{.shape = capsule.placed({Vec3(0, settings.height / 2, 0)}),
                              .material = {.friction = 0},
                              .mass = settings.mass,
                              .keeps_spin = true,
                              .can_sleep = false};
      });
}

void drive_character(World& world, BodyId body, const CharacterSettings& settings,
                     const CharacterInput& input, const Vec3& gravity, double seconds,
                     CharacterState& state) {
  Stride(world, body, settings, gravity, seconds, state).take(input);
}

}  // namespace apsis::physics
