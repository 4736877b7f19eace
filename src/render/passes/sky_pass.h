#pragma once

#include "render/gpu/program.h"

namespace apsis::render {

/// Fills every pixel that no object covers.
class SkyPass {
 public:
  Result<> check() const { return program_.check(); }

  void draw() const {
    const PassLabel label("sky");
    program_.use();
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }

 private:
  Program program_{"sky.vert.glsl", "sky.frag.glsl"};
  Resource no_vertices_ = Resource::vertex_array();
};

}  // namespace apsis::render
