#include "render/renderer.h"

#include <string_view>

#include "render/gpu/frame_uniforms.h"
#include "render/gpu/target.h"
#include "render/passes/shadow_pass.h"
#include "render/passes/sky_pass.h"
#include "render/passes/surface_pass.h"

namespace apsis::render {

struct Renderer::State {
  explicit State(const Quality& quality)
      : cascades(quality), target(quality.samples), shadows(quality), surfaces(quality) {}

  MeshStore meshes;
  HandlePool<ObjectTag> ids;

  /// A free slot is neither visible nor casts a shadow.
  std::vector<Object> objects;

  Cascades cascades;
  FrameUniforms uniforms;
  Target target;
  ShadowPass shadows;
  SurfacePass surfaces;
  SkyPass sky;
};

Result<Renderer> Renderer::create(const Quality& quality) {
  APSIS_ASSERT(quality.cascades >= 1 && quality.cascades <= Quality::most_cascades);
  auto state = std::make_unique<State>(quality);
  return state->shadows.check()
      .and_then([&] { return state->surfaces.check(); })
      .and_then([&] { return state->sky.check(); })
      .map([&] { return Renderer(std::move(state)); });
}

bool Renderer::is_software() {
  const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return name.find("llvmpipe") != std::string_view::npos;
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

MeshId Renderer::add_mesh(const Mesh& mesh) {
  return state_->meshes.add(mesh);
}

void Renderer::remove_mesh(MeshId mesh) {
  state_->meshes.remove(mesh);
}

ObjectId Renderer::add(const Object& object) {
  const ObjectId id = state_->ids.create();
  state_->objects.resize(state_->ids.slot_count());
  update(id, object);
  return id;
}

void Renderer::update(ObjectId id, const Object& object) {
  APSIS_ASSERT(state_->ids.contains(id));
  state_->objects[id.index] = object;
}

void Renderer::remove(ObjectId id) {
  update(id, {.visible = false, .casts_shadow = false});
  state_->ids.destroy(id);
}

Result<DrawCounts> Renderer::draw(const Camera& camera, const Environment& environment,
                                  glm::ivec2 size) {
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > largest_size) {
    return failure("cannot draw {}x{} pixels; each side must be from 1 to {}", size.x, size.y,
                   largest_size);
  }
  State& state = *state_;
  if (auto resized = state.target.resize(size); !resized) {
    return failure(resized.error());
  }
  const Frustum frustum(camera, size);
  const DVec3& eye = camera.pose.position;
  state.cascades.follow(camera, environment.sun);
  state.uniforms.bind(eye, frustum, environment, state.cascades);
  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_GEQUAL);

  state.shadows.draw(state.objects, state.meshes, eye, state.cascades);
  state.target.begin();
  const DrawCounts counts = state.surfaces.draw(state.objects, state.meshes, eye, frustum);
  state.sky.draw();
  state.target.resolve();
  return counts;
}

void Renderer::show(glm::ivec2 window_size) const {
  state_->target.copy_to_window(window_size);
}

Image Renderer::read_image() const {
  return state_->target.read();
}

}  // namespace apsis::render
