#include "view/appearance.h"

#include <algorithm>
#include <array>

#include "physics/shapes/geometry.h"
#include "render/image.h"
#include "space/body.h"
#include "world/presentation.h"

namespace apsis::view {
namespace {

using world::Model;

/// An accent that is not given is the colour times this.
constexpr float accent_shade = 0.65F;

render::Pattern to_pattern(world::Pattern pattern) {
  switch (pattern) {
    case world::Pattern::mottled:
      return render::Pattern::mottled;
    case world::Pattern::planks:
      return render::Pattern::planks;
    case world::Pattern::checker:
      return render::Pattern::checker;
    case world::Pattern::plain:
      break;
  }
  return render::Pattern::plain;
}

Model stock_model(const world::World& world, Entity entity) {
  if (world.store().find<space::Character>(entity) != nullptr) {
    return {.color = Color::from_hex(0xF0742C)};
  }
  const physics::Geometry& geometry = world.physics().shape(world.body_of(entity)).geometry();
  const float size = geometry.core_radius + geometry.radius;
  if (!is_dynamic(world, entity)) {
    return {.color = Color::from_hex(0xA4ABA6),
            .pattern = world::Pattern::checker,
            .accent = Color::from_hex(0x929A96),
            .pattern_size = std::clamp(1.0F, size / 1e4F, size / 2)};
  }
  constexpr std::array palette{0xE0823DU, 0x4D8FD1U, 0xE3BC4BU, 0x5FAE6BU,
                               0xD45B57U, 0x8E73C4U, 0x4FB3B0U};
  return {.color = Color::from_hex(palette.at(entity.index % palette.size())),
          .pattern = geometry.is_round() ? world::Pattern::checker : world::Pattern::plain,
          .pattern_size = 2 * size,
          .roughness = 0.6F};
}

}  // namespace

std::optional<space::Shape> shown_shape(const world::World& world, Entity entity) {
  const auto shape_of = [&]<typename Mesh>(const Mesh& mesh) -> std::optional<space::Shape> {
    if constexpr (std::is_same_v<Mesh, world::ColliderMesh>) {
      const auto* collider = world.store().find<space::Collider>(entity);
      return collider != nullptr ? std::optional(collider->shape) : std::nullopt;
    } else {
      return mesh;
    }
  };
  const auto* model = world.store().find<Model>(entity);
  if (model == nullptr) {
    return shape_of(world::ColliderMesh{});
  }
  return model->visible ? std::visit(shape_of, model->mesh) : std::nullopt;
}

bool has_figure(const world::World& world, Entity entity) {
  const auto* model = world.store().find<Model>(entity);
  return world.store().find<space::Character>(entity) != nullptr &&
         (model == nullptr ||
          (model->visible && std::holds_alternative<world::ColliderMesh>(model->mesh)));
}

render::Material material_of(const world::World& world, Entity entity) {
  const auto convert = [](const Model& model) -> render::Material {
    const Vec3 color = render::to_linear(model.color.srgb);
    return {.color = color,
            .accent = model.accent ? render::to_linear(model.accent->srgb) : color * accent_shade,
            .pattern = to_pattern(model.pattern),
            .pattern_size = model.pattern_size,
            .roughness = model.roughness,
            .glow = model.glow};
  };
  const auto* model = world.store().find<Model>(entity);
  return model != nullptr ? convert(*model) : convert(stock_model(world, entity));
}

bool is_dynamic(const world::World& world, Entity entity) {
  const physics::BodyId body = world.body_of(entity);
  return body && world.physics().motion(body) == physics::Motion::dynamic;
}

}  // namespace apsis::view
