#include "render/gpu/frame_uniforms.h"

#include <algorithm>
#include <array>
#include <glm/mat3x4.hpp>

namespace apsis::render {
namespace {

// These follow the std140 layout, in which a vec3 shares 16 bytes with the scalar after it.

struct HaloBlock {
  Vec3 toward;
  float distance;
  Vec3 color;
  float radius;
};

struct FrameBlock {
  glm::mat4 projection;
  glm::mat3x4 rays;
  glm::mat3x4 sun_axes;
  Vec3 sun_light;
  float pixels_per_radian;
  Vec3 up;
  float stars;
  Vec3 zenith;
  int halo_count;
  glm::vec4 horizon;
  glm::vec4 ambient;
  std::array<glm::vec4, Quality::most_cascades> cascades;
  std::array<HaloBlock, Sky::most_halos> halos;
};

void add_halos(std::vector<Halo> halos, const DVec3& eye, FrameBlock& block) {
  std::ranges::sort(halos, {},
                    [&](const Halo& halo) { return distance(halo.center, eye) / halo.radius; });
  halos.resize(std::min(halos.size(), Sky::most_halos));
  for (const Halo& halo : halos) {
    const DVec3 offset = halo.center - eye;
    block.halos[block.halo_count++] = {Vec3(direction_or(offset, DVec3(0, -1, 0))),
                                       static_cast<float>(length(offset) / halo.height), halo.color,
                                       static_cast<float>(halo.radius / halo.height)};
  }
}

}  // namespace

void FrameUniforms::bind(const DVec3& eye, const Frustum& frustum, const Environment& environment,
                         const Cascades& cascades) {
  const Sky& sky = environment.sky;
  FrameBlock block{.projection = frustum.projection(),
                   .rays = glm::mat3x4(Mat3(frustum.rays())),
                   .sun_axes = glm::mat3x4(Mat3(cascades.axes())),
                   .sun_light = environment.sun.light,
                   .pixels_per_radian = static_cast<float>(frustum.pixels_per_radian()),
                   .up = Vec3(sky.up),
                   .stars = sky.stars,
                   .zenith = sky.zenith,
                   .horizon = {sky.horizon, 0},
                   .ambient = {sky.ambient, 0}};
  std::ranges::transform(cascades.all(), block.cascades.begin(), [&](const Cascade& cascade) {
    return glm::vec4(cascade.offset * cascades.axes(), cascade.radius);
  });
  add_halos(sky.halos, eye, block);

  glNamedBufferData(buffer_.name(), sizeof block, &block, GL_STREAM_DRAW);
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer_.name());
}

}  // namespace apsis::render
