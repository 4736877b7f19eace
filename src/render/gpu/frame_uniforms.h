#pragma once

#include "render/cascades.h"
#include "render/gpu/resource.h"

namespace apsis::render {

/// What every shader knows about the picture being drawn: the block in shaders/frame.glsl.
class FrameUniforms {
 public:
  void bind(const DVec3& eye, const Frustum& frustum, const Environment& environment,
            const Cascades& cascades);

 private:
  Resource buffer_ = Resource::buffer();
};

}  // namespace apsis::render
