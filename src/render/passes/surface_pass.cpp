#include "render/passes/surface_pass.h"

namespace apsis::render {

// Each pattern has its own program, because a CPU driver runs both sides of every branch.
SurfacePass::SurfacePass(const Quality& quality) {
  for (const char* vertex_file : {"mesh.vert.glsl", "sphere.vert.glsl"}) {
    for (int pattern = 0; pattern < pattern_count; ++pattern) {
      programs_.push_back({vertex_file,
                           "surface.frag.glsl",
                           {{"PATTERN", pattern},
                            {"CASCADES", quality.cascades},
                            {"SHADOW_TEXELS", quality.shadow_texels},
                            {"SHADOW_TAPS", quality.shadow_taps}}});
    }
  }
}

Result<> SurfacePass::check() const {
  for (const Program& program : programs_) {
    if (auto compiled = program.check(); !compiled) {
      return compiled;
    }
  }
  return {};
}

DrawCounts SurfacePass::draw(std::span<const Object> objects, const MeshStore& meshes,
                             const DVec3& eye, const Frustum& frustum) {
  const PassLabel label("surfaces");
  DrawCounts counts;
  for (const Object& object : objects) {
    const DVec3 offset = object.pose.position - eye;
    const double radius = meshes.bounding_radius(object.form);
    if (!object.visible || !frustum.may_see(offset, radius)) {
      continue;
    }
    ++counts.objects;
    if (std::holds_alternative<Sphere>(object.form)) {
      add_sphere(object, offset, frustum.pixels_per_radian(), meshes);
    } else {
      const double nearest = std::max(length(offset) - radius, radius / 4);
      add_mesh(object, offset, frustum.pixels_per_radian() / nearest, meshes);
    }
  }
  glEnable(GL_CULL_FACE);
  counts.draw_calls = batches_.draw(programs_, meshes);
  return counts;
}

void SurfacePass::add_mesh(const Object& object, const DVec3& offset, double pixels_per_metre,
                           const MeshStore& meshes) {
  const Fit fit = meshes.fit(object.form, pixels_per_metre);
  batches_.add(static_cast<uint32_t>(object.material.pattern), fit.mesh,
               {offset, object.pose.rotation, fit, object.material});
}

// Only the cap that the camera can see is drawn, so its triangles shrink as the camera comes down,
// and it is placed by its nearest point, which floats hold well even when the centre is far off.
void SurfacePass::add_sphere(const Object& object, const DVec3& offset, double pixels_per_radian,
                             const MeshStore& meshes) {
  const double radius = std::get<Sphere>(object.form).radius;
  const double distance = length(offset);
  const double height = distance - radius;
  if (height <= 0) {
    return;
  }
  const double to_horizon = std::sqrt(height * (distance + radius));
  Fit fit = meshes.fit(object.form, pixels_per_radian / to_horizon);
  fit.stretch = static_cast<float>(to_horizon / (distance + radius));
  batches_.add(pattern_count + static_cast<uint32_t>(object.material.pattern), fit.mesh,
               {offset * (height / distance), object.pose.rotation, fit, object.material});
}

}  // namespace apsis::render
