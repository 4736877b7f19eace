#pragma once

#include <epoxy/gl.h>

#include <utility>

namespace apsis::render {

/// Owns one OpenGL object.
class Resource {
 public:
  static Resource buffer();
  static Resource framebuffer();
  static Resource program();
  static Resource renderbuffer();
  static Resource shader(GLenum stage);
  static Resource texture(GLenum target);
  static Resource vertex_array();

  Resource() = default;
  Resource(Resource&& other) noexcept { *this = std::move(other); }
  Resource& operator=(Resource&& other) noexcept;
  ~Resource();

  GLuint name() const { return name_; }

 private:
  using Destroy = void (*)(GLuint);

  explicit Resource(Destroy destroy) : destroy_(destroy) {}

  GLuint name_ = 0;
  Destroy destroy_ = nullptr;
};

/// Names the commands of its lifetime, for graphics debuggers and profilers.
class PassLabel {
 public:
  explicit PassLabel(const char* name) {
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, name);
  }
  PassLabel(const PassLabel&) = delete;
  PassLabel& operator=(const PassLabel&) = delete;
  ~PassLabel() { glPopDebugGroup(); }
};

}  // namespace apsis::render
