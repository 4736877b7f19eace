#include "render/camera.h"

namespace apsis::render {

DQuat looking_along(const DVec3& direction, const DVec3& up) {
  const DVec3 back = -normalize(direction);
  const DVec3 right = direction_or(cross(up, back), perpendicular(back));
  return quat_cast(DMat3(right, cross(back, right), back));
}

Frustum::Frustum(const Camera& camera, glm::ivec2 size)
    : axes_(mat3_cast(camera.pose.rotation)),
      near_(camera.near),
      spread_(DVec2(size) * (std::tan(camera.field_of_view / 2) / size.y)),
      pixels_per_radian_(size.y / (2 * spread_.y)) {}

glm::mat4 Frustum::projection() const {
  const glm::dmat4 rows(glm::dvec4(axes_[0] / spread_.x, 0), glm::dvec4(axes_[1] / spread_.y, 0),
                        glm::dvec4(0, 0, 0, near_), glm::dvec4(-axes_[2], 0));
  return glm::mat4(transpose(rows));
}

DMat3 Frustum::rays() const {
  return {axes_[0] * spread_.x, axes_[1] * spread_.y, -axes_[2]};
}

bool Frustum::may_see(const DVec3& offset, double radius) const {
  const DVec3 local = offset * axes_;
  const double ahead = -local.z;
  const DVec2 outside = (abs(DVec2(local)) - spread_ * ahead) / sqrt(spread_ * spread_ + 1.0);
  return ahead + radius > near_ && outside.x < radius && outside.y < radius;
}

}  // namespace apsis::render
