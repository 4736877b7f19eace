#include "view/astronaut.h"

#include <algorithm>

#include "view/easing.h"

namespace apsis::view {
namespace {

using render::Material;

constexpr Material shell{.color = {0.82F, 0.82F, 0.8F}, .roughness = 0.45F};
constexpr Material rubber{.color = {0.05F, 0.06F, 0.09F}, .roughness = 0.7F};
constexpr Material visor{.color = {0.02F, 0.06F, 0.16F}, .roughness = 0.3F};
constexpr Material lamp{.color = {0.2F, 0.85F, 1}, .glow = 1};

/// Gathers parts whose sizes and places are given as shares of the whole height.
class Parts {
 public:
  explicit Parts(double height) : scale_(height) {}

  void ball(const Pose& joint, const DVec3& at, double radius, const Material& material) {
    add(render::Sphere{scaled(radius)}, joint, at, material);
  }

  void rod(const Pose& joint, const DVec3& at, double radius, double half_height,
           const Material& material) {
    add(render::Capsule{scaled(radius), scaled(half_height)}, joint, at, material);
  }

  void band(const Pose& joint, const DVec3& at, double radius, double half_height,
            const Material& material) {
    add(render::Cylinder{scaled(radius), scaled(half_height)}, joint, at, material);
  }

  void block(const Pose& joint, const DVec3& at, const DVec3& half_extents,
             const Material& material) {
    add(render::Box{Vec3(half_extents * scale_)}, joint, at, material);
  }

  std::vector<render::Object> take() { return std::move(objects_); }

 private:
  float scaled(double length) const { return static_cast<float>(length * scale_); }

  void add(const render::Form& form, const Pose& joint, const DVec3& at, const Material& material) {
    objects_.push_back({form, {joint.to_outer(at) * scale_, joint.rotation}, material});
  }

  double scale_;
  std::vector<render::Object> objects_;
};

/// A joint at `at` in `base`, with what hangs from it swung forwards and then out to the right.
Pose joint(const Pose& base, const DVec3& at, double forwards, double outwards = 0) {
  return base.to_outer(Pose{at, rotation_by({0, 0, outwards}) * rotation_by({forwards, 0, 0})});
}

void add_trunk(Parts& parts, const Pose& waist, const Material& suit) {
  parts.rod(waist, {0, 0.15, 0}, 0.135, 0.075, suit);
  parts.band(waist, {0, 0.08, 0}, 0.139, 0.016, rubber);
  parts.block(waist, {0, 0.2, -0.125}, {0.055, 0.035, 0.016}, shell);
  parts.block(waist, {0, 0.19, 0.135}, {0.09, 0.1, 0.04}, shell);
  parts.block(waist, {0, 0.255, 0.175}, {0.05, 0.009, 0.004}, lamp);
  for (const double side : {-1.0, 1.0}) {
    parts.rod(waist, {side * 0.043, 0.155, 0.175}, 0.036, 0.04, suit);
  }
}

void add_head(Parts& parts, const Pose& waist) {
  const Pose head = joint(waist, {0, 0.485, 0}, 0);
  parts.band(head, {0, -0.135, 0}, 0.105, 0.016, rubber);
  parts.ball(head, {0, 0, 0}, 0.165, shell);
  parts.ball(head, {0, 0, -0.05}, 0.135, visor);
  parts.band(joint(head, {0, 0, 0.01}, 0, pi / 2), {0, 0, 0}, 0.048, 0.175, rubber);
  parts.rod(head, {0.168, 0.08, 0.01}, 0.005, 0.06, rubber);
  parts.ball(head, {0.168, 0.148, 0.01}, 0.017, lamp);
}

/// `side` is -1 for the left and 1 for the right.
void add_limbs(Parts& parts, const Pose& hips, const Pose& waist, const Gait& gait, double side,
               const Material& suit) {
  const double pace = side * gait.swing * sine(gait.phase);
  const double recovery = gait.swing * std::max(side * cosine(gait.phase), 0.0);

  const Pose hip = joint(hips, {side * 0.066, 0, 0}, pace + gait.flight * (0.35 + 0.3 * side));
  const Pose knee = joint(hip, {0, -0.16, 0}, -1.5 * recovery - 0.8 * gait.flight);
  parts.rod(hip, {0, -0.08, 0}, 0.06, 0.07, suit);
  parts.rod(knee, {0, -0.06, 0}, 0.056, 0.05, shell);
  parts.rod(joint(knee, {0, -0.138, -0.02}, pi / 2), {0, 0, 0}, 0.052, 0.034, rubber);

  const Pose shoulder = joint(waist, {side * 0.14, 0.26, 0}, -pace, side * (0.25 + gait.flight));
  const Pose elbow = joint(shoulder, {0, -0.115, 0}, 0.25 + gait.swing);
  parts.rod(shoulder, {0, -0.055, 0}, 0.047, 0.055, suit);
  parts.rod(elbow, {0, -0.04, 0}, 0.043, 0.04, shell);
  parts.ball(elbow, {0, -0.12, 0}, 0.046, rubber);
}

}  // namespace

void Gait::advance(const DVec3& velocity, bool is_grounded, double seconds) {
  const double speed = length(DVec2(velocity.x, velocity.z));
  const bool is_walking = speed > 0.15;
  const double wanted = is_walking ? arc_tangent(-velocity.x, -velocity.z) : 0;
  heading += std::remainder(wanted - heading, 2 * pi) * easing(seconds, is_walking ? 0.08 : 0.5);

  // Paces grow both longer and quicker with speed.
  const double effort = std::sqrt(std::min(speed, 6.0));
  phase = std::fmod(phase + 9 * effort * seconds, 2 * pi);
  swing += ((is_grounded && is_walking ? 0.42 * effort : 0) - swing) * easing(seconds, 0.08);
  flight += ((is_grounded ? 0 : 1) - flight) * easing(seconds, 0.12);
}

std::vector<render::Object> astronaut(const Gait& gait, double height, const Material& suit) {
  const double dip = 0.04 * gait.swing * std::abs(sine(gait.phase));
  const Pose hips{{0, 0.35 - dip, 0}, rotation_by({0, gait.heading, 0})};
  const Pose waist = joint(hips, {0, 0, 0}, -0.2 * gait.swing);

  Parts parts(height);
  add_trunk(parts, waist, suit);
  add_head(parts, waist);
  add_limbs(parts, hips, waist, gait, -1, suit);
  add_limbs(parts, hips, waist, gait, 1, suit);
  return parts.take();
}

}  // namespace apsis::view
