#pragma once

#include "render/cascades.h"
#include "render/gpu/batches.h"

namespace apsis::render {

/// Draws the depth of objects as the sun sees them, in one map for each cascade.
class ShadowPass {
 public:
  explicit ShadowPass(const Quality& quality);

  Result<> check() const { return program_.check(); }

  /// Leaves the maps bound for shaders/shadows.glsl.
  void draw(std::span<const Object> objects, const MeshStore& meshes, const DVec3& eye,
            const Cascades& cascades);

 private:
  int texels_;
  Program program_{"shadow.vert.glsl", "shadow.frag.glsl"};
  Resource maps_ = Resource::texture(GL_TEXTURE_2D_ARRAY);
  std::vector<Resource> framebuffers_;
  Batches batches_;
};

}  // namespace apsis::render
