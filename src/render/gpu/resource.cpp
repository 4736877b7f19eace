#include "render/gpu/resource.h"

namespace apsis::render {

Resource Resource::buffer() {
  Resource made([](GLuint name) { glDeleteBuffers(1, &name); });
  glCreateBuffers(1, &made.name_);
  return made;
}

Resource Resource::framebuffer() {
  Resource made([](GLuint name) { glDeleteFramebuffers(1, &name); });
  glCreateFramebuffers(1, &made.name_);
  return made;
}

Resource Resource::program() {
  Resource made([](GLuint name) { glDeleteProgram(name); });
  made.name_ = glCreateProgram();
  return made;
}

Resource Resource::renderbuffer() {
  Resource made([](GLuint name) { glDeleteRenderbuffers(1, &name); });
  glCreateRenderbuffers(1, &made.name_);
  return made;
}

Resource Resource::shader(GLenum stage) {
  Resource made([](GLuint name) { glDeleteShader(name); });
  made.name_ = glCreateShader(stage);
  return made;
}

Resource Resource::texture(GLenum target) {
  Resource made([](GLuint name) { glDeleteTextures(1, &name); });
  glCreateTextures(target, 1, &made.name_);
  return made;
}

Resource Resource::vertex_array() {
  Resource made([](GLuint name) { glDeleteVertexArrays(1, &name); });
  glCreateVertexArrays(1, &made.name_);
  return made;
}

Resource& Resource::operator=(Resource&& other) noexcept {
  std::swap(name_, other.name_);
  std::swap(destroy_, other.destroy_);
  return *this;
}

Resource::~Resource() {
  if (name_ != 0) {
    destroy_(name_);
  }
}

}  // namespace apsis::render
