#include "render/gpu/batches.h"

#include <cstddef>

namespace apsis::render {
namespace {

constexpr GLuint vertex_binding = 0;
constexpr GLuint instance_binding = 1;

}  // namespace

Instance::Instance(const DVec3& from_camera, const DQuat& turned, const Fit& fit,
                   const Material& material)
    : offset(from_camera),
      stretch(fit.stretch),
      rotation(turned),
      scale(fit.scale),
      pattern_size(material.pattern_size),
      color(material.color),
      roughness(material.roughness),
      accent(material.accent),
      glow(material.glow) {}

Batches::Batches() {
  GLuint location = 0;
  const auto add_attribute = [&](GLuint binding, GLint floats, GLuint offset) {
    glEnableVertexArrayAttrib(layout_.name(), location);
    glVertexArrayAttribBinding(layout_.name(), location, binding);
    glVertexArrayAttribFormat(layout_.name(), location, floats, GL_FLOAT, GL_FALSE, offset);
    ++location;
  };
  add_attribute(vertex_binding, 3, offsetof(Vertex, position));
  add_attribute(vertex_binding, 3, offsetof(Vertex, normal));
  for (GLuint offset = 0; offset < sizeof(Instance); offset += 4 * sizeof(float)) {
    add_attribute(instance_binding, 4, offset);
  }
  glVertexArrayBindingDivisor(layout_.name(), instance_binding, 1);
}

size_t Batches::draw(std::span<const Program> programs, const MeshStore& meshes) {
  // A batch that is still in use keeps its memory from frame to frame.
  std::erase_if(batches_, [](const auto& batch) { return batch.second.empty(); });

  glBindVertexArray(layout_.name());
  for (auto& [key, instances] : batches_) {
    const StoredMesh& mesh = meshes[key.second];
    programs[key.first].use();
    glNamedBufferData(instances_.name(),
                      static_cast<GLsizeiptr>(instances.size() * sizeof(Instance)),
                      instances.data(), GL_STREAM_DRAW);
    glBindVertexBuffer(instance_binding, instances_.name(), 0, sizeof(Instance));
    glBindVertexBuffer(vertex_binding, mesh.vertices.name(), 0, sizeof(Vertex));
    glVertexArrayElementBuffer(layout_.name(), mesh.indices.name());
    glDrawElementsInstanced(GL_TRIANGLES, mesh.index_count, GL_UNSIGNED_INT, nullptr,
                            static_cast<GLsizei>(instances.size()));
    instances.clear();
  }
  return batches_.size();
}

}  // namespace apsis::render
