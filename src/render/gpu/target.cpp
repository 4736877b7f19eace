#include "render/gpu/target.h"

#include <algorithm>

namespace apsis::render {

Result<> Target::resize(glm::ivec2 size) {
  if (size == size_) {
    return {};
  }
  const auto attach = [&](const Resource& framebuffer, GLenum place, const Resource& storage,
                          GLenum format, int samples) {
    glNamedRenderbufferStorageMultisample(storage.name(), samples > 1 ? samples : 0, format, size.x,
                                          size.y);
    glNamedFramebufferRenderbuffer(framebuffer.name(), place, GL_RENDERBUFFER, storage.name());
  };
  attach(drawn_, GL_COLOR_ATTACHMENT0, drawn_color_, GL_RGBA8, samples_);
  attach(drawn_, GL_DEPTH_ATTACHMENT, drawn_depth_, GL_DEPTH_COMPONENT32F, samples_);
  if (samples_ > 1) {
    attach(resolved_, GL_COLOR_ATTACHMENT0, resolved_color_, GL_RGBA8, 1);
  }
  for (const GLuint framebuffer : {drawn_.name(), finished()}) {
    if (glCheckNamedFramebufferStatus(framebuffer, GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
      size_ = glm::ivec2(0);
      return failure("the graphics driver cannot hold a picture of {}x{} pixels", size.x, size.y);
    }
  }
  size_ = size;
  return {};
}

void Target::begin() const {
  glBindFramebuffer(GL_FRAMEBUFFER, drawn_.name());
  glViewport(0, 0, size_.x, size_.y);
  glClearDepth(0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Target::resolve() const {
  if (samples_ > 1) {
    const PassLabel label("resolve");
    copy(drawn_.name(), resolved_.name(), {0, 0}, size_);
  }
}

void Target::copy_to_window(glm::ivec2 window_size) const {
  const DVec2 room = DVec2(window_size) / DVec2(size_);
  const glm::ivec2 shown(round(DVec2(size_) * std::min(room.x, room.y)));
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  copy(finished(), 0, (window_size - shown) / 2, shown);
}

Image Target::read() const {
  Image image{size_, std::vector<Image::Pixel>(static_cast<size_t>(size_.x) * size_.y)};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, finished());
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size_.x, size_.y, GL_RGB, GL_UNSIGNED_BYTE, image.pixels.data());

  // OpenGL's rows run from the bottom.
  const auto row = [&](ptrdiff_t y) { return image.pixels.begin() + y * size_.x; };
  for (int y = 0; y < size_.y / 2; ++y) {
    std::swap_ranges(row(y), row(y + 1), row(size_.y - 1 - y));
  }
  return image;
}

void Target::copy(GLuint from, GLuint to, glm::ivec2 corner, glm::ivec2 size) const {
  const glm::ivec2 end = corner + size;
  glBlitNamedFramebuffer(from, to, 0, 0, size_.x, size_.y, corner.x, corner.y, end.x, end.y,
                         GL_COLOR_BUFFER_BIT, size == size_ ? GL_NEAREST : GL_LINEAR);
}

}  // namespace apsis::render
