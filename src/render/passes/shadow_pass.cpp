#include "render/passes/shadow_pass.h"

namespace apsis::render {

ShadowPass::ShadowPass(const Quality& quality) : texels_(quality.shadow_texels) {
  const GLuint maps = maps_.name();
  glTextureStorage3D(maps, 1, GL_DEPTH_COMPONENT32F, texels_, texels_, quality.cascades);
  glTextureParameteri(maps, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTextureParameteri(maps, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTextureParameteri(maps, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTextureParameteri(maps, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTextureParameteri(maps, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTextureParameteri(maps, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
  for (int layer = 0; layer < quality.cascades; ++layer) {
    const GLuint framebuffer = framebuffers_.emplace_back(Resource::framebuffer()).name();
    glNamedFramebufferTextureLayer(framebuffer, GL_DEPTH_ATTACHMENT, maps, 0, layer);
    glNamedFramebufferDrawBuffer(framebuffer, GL_NONE);
  }
}

void ShadowPass::draw(std::span<const Object> objects, const MeshStore& meshes, const DVec3& eye,
                      const Cascades& cascades) {
  const PassLabel label("shadows");
  glViewport(0, 0, texels_, texels_);
  glDisable(GL_CULL_FACE);

  // What lies between a cascade and the sun is flattened onto its near side, not cut off.
  glEnable(GL_DEPTH_CLAMP);

  // A sphere casts the shadow of the disc that faces the sun, which cannot speckle its lit side.
  const DQuat facing_sun = rotation_by(turn_between({0, 1, 0}, cascades.axes()[2]));

  for (size_t index = 0; index < cascades.all().size(); ++index) {
    const Cascade& cascade = cascades.all()[index];
    const double texels_per_metre = texels_ / (2 * cascade.radius);
    for (const Object& object : objects) {
      const DVec3 offset = object.pose.position - eye;
      if (object.casts_shadow &&
          cascades.may_shade(cascade, offset, meshes.bounding_radius(object.form))) {
        const Fit fit = meshes.fit(object.form, texels_per_metre);
        const bool is_sphere = std::holds_alternative<Sphere>(object.form);
        batches_.add(0, fit.mesh, {offset, is_sphere ? facing_sun : object.pose.rotation, fit, {}});
      }
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[index].name());
    glClearDepth(0);
    glClear(GL_DEPTH_BUFFER_BIT);
    program_.use();
    glUniform1i(0, static_cast<GLint>(index));
    batches_.draw({&program_, 1}, meshes);
  }

  glDisable(GL_DEPTH_CLAMP);
  glBindTextureUnit(0, maps_.name());
}

}  // namespace apsis::render
