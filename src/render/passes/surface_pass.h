#pragma once

#include "render/gpu/batches.h"
#include "render/renderer.h"

namespace apsis::render {

/// Draws the objects in view, lit by the sun and the sky.
class SurfacePass {
 public:
  explicit SurfacePass(const Quality& quality);

  Result<> check() const;

  DrawCounts draw(std::span<const Object> objects, const MeshStore& meshes, const DVec3& eye,
                  const Frustum& frustum);

 private:
  void add_mesh(const Object& object, const DVec3& offset, double pixels_per_metre,
                const MeshStore& meshes);
  void add_sphere(const Object& object, const DVec3& offset, double pixels_per_radian,
                  const MeshStore& meshes);

  /// For meshes with each pattern, then for spheres with each.
  std::vector<Program> programs_;
  Batches batches_;
};

}  // namespace apsis::render
