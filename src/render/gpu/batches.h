#pragma once

#include <map>
#include <span>
#include <vector>

#include "render/gpu/mesh_store.h"
#include "render/gpu/program.h"

namespace apsis::render {

/// One drawing of a mesh, laid out as shaders/instance.glsl reads it.
struct Instance {
  Instance(const DVec3& from_camera, const DQuat& turned, const Fit& fit, const Material& material);

  Vec3 offset;
  float stretch;
  Quat rotation;
  Vec3 scale;
  float pattern_size;
  Vec3 color;
  float roughness;
  Vec3 accent;
  float glow;
};

/// Gathers instances, and draws all that share a program and a mesh in one call.
class Batches {
 public:
  Batches();

  /// `program` is an index into those that `draw` is given.
  void add(uint32_t program, MeshId mesh, const Instance& instance) {
    batches_[{program, mesh}].push_back(instance);
  }

  /// Draws what was added since the last call, and returns how many draw calls that took.
  size_t draw(std::span<const Program> programs, const MeshStore& meshes);

 private:
  std::map<std::pair<uint32_t, MeshId>, std::vector<Instance>> batches_;
  Resource layout_ = Resource::vertex_array();
  Resource instances_ = Resource::buffer();
};

}  // namespace apsis::render
