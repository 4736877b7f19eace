#include "render/cascades.h"

namespace apsis::render {
namespace {

/// How far ahead of the camera a cascade's centre lies, as a share of its radius.
constexpr double lead = 0.7;

}  // namespace

void Cascades::follow(const Camera& camera, const Sun& sun) {
  // Turning the last axes as little as possible keeps the maps from spinning as the sun moves.
  axes_ = mat3_cast(looking_along(-sun.toward, axes_[1]));

  const DVec3 forward = camera.pose.rotation * DVec3(0, 0, -1);
  const DVec3 travel = camera.pose.position - eye_;
  eye_ = camera.pose.position;

  double radius = sun.shadow_reach / (1 + lead);
  for (size_t index = cascades_.size(); index-- > 0; radius /= 3) {
    Cascade& cascade = cascades_[index];
    const DVec3 wanted = forward * (lead * radius);
    if (cascade.radius == radius) {
      cascade.offset -= travel;
      const double texel = 2 * radius / texels_;
      cascade.offset += axes_ * (round((wanted - cascade.offset) * axes_ / texel) * texel);
    } else {
      cascade = {wanted, radius};
    }
  }
}

bool Cascades::may_shade(const Cascade& cascade, const DVec3& offset, double radius) const {
  const DVec3 local = (offset - cascade.offset) * axes_;
  const double reach = cascade.radius + radius;
  return local.z > -reach && length(DVec2(local)) < reach;
}

}  // namespace apsis::render
