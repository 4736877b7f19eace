#pragma once

#include <span>
#include <vector>

#include "render/camera.h"
#include "render/environment.h"
#include "render/quality.h"

namespace apsis::render {

/// A ball of space whose shadows are held in one map.
struct Cascade {
  /// Of its centre from the camera.
  DVec3 offset{0};
  double radius = 0;
};

/// Keeps nested cascades ahead of the camera. Their size does not depend on where it looks, and
/// they move by whole texels, so the edges of shadows do not crawl.
class Cascades {
 public:
  explicit Cascades(const Quality& quality)
      : cascades_(quality.cascades), texels_(quality.shadow_texels) {}

  void follow(const Camera& camera, const Sun& sun);

  /// The smallest comes first.
  std::span<const Cascade> all() const { return cascades_; }

  /// The axes of the maps. The sun lies along z.
  const DMat3& axes() const { return axes_; }

  /// False only if a sphere at `offset` from the camera shades nothing in `cascade`.
  bool may_shade(const Cascade& cascade, const DVec3& offset, double radius) const;

 private:
  std::vector<Cascade> cascades_;
  int texels_;
  DMat3 axes_{1};
  DVec3 eye_{0};
};

}  // namespace apsis::render
