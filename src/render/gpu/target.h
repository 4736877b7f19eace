#pragma once

#include "base/result.h"
#include "render/gpu/resource.h"
#include "render/image.h"

namespace apsis::render {

/// The picture being drawn, with its depth.
class Target {
 public:
  explicit Target(int samples) : samples_(samples) {}

  Result<> resize(glm::ivec2 size);

  /// Directs drawing here, and sets every depth to infinity.
  void begin() const;

  /// Averages the samples of each pixel. Call it before either of the following.
  void resolve() const;

  void copy_to_window(glm::ivec2 window_size) const;
  Image read() const;

 private:
  GLuint finished() const { return (samples_ > 1 ? resolved_ : drawn_).name(); }
  void copy(GLuint from, GLuint to, glm::ivec2 corner, glm::ivec2 size) const;

  int samples_;
  glm::ivec2 size_{0};
  Resource drawn_ = Resource::framebuffer();
  Resource drawn_color_ = Resource::renderbuffer();
  Resource drawn_depth_ = Resource::renderbuffer();
  Resource resolved_ = Resource::framebuffer();
  Resource resolved_color_ = Resource::renderbuffer();
};

}  // namespace apsis::render
