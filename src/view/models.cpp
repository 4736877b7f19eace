#include "view/models.h"

#include "view/appearance.h"
#include "view/shape_mesh.h"

namespace apsis::view {
namespace {

template <typename... Cases>
struct Overloads : Cases... {
  using Cases::operator()...;
};

template <typename... Cases>
Overloads(Cases...) -> Overloads<Cases...>;

}  // namespace

Models::Models(const world::World& world, render::Renderer& renderer)
    : renderer_(renderer), models_(world.store().slot_count()) {
  space::ShapeCache shapes;
  for (const Entity entity : world.entities()) {
    if (const std::optional<space::Shape> shape = shown_shape(world, entity)) {
      const render::Object object{form_of(*shape, shapes), world.in_site(entity).pose,
                                  material_of(world, entity)};
      models_[entity.index] = {renderer_.add(object), object};
    }
  }
}

Models::~Models() {
  for (const Model& model : models_) {
    if (model.id) {
      renderer_.remove(model.id);
    }
  }
  for (const auto& [hash, mesh] : meshes_) {
    renderer_.remove_mesh(mesh);
  }
}

void Models::note_moved(const world::PoseHistory& history) {
  for (const Entity entity : history.moved()) {
    if (Model& model = models_[entity.index]; model.id && !model.is_stale) {
      model.is_stale = true;
      stale_.push_back(entity);
    }
  }
}

void Models::place(const world::PoseHistory& history, double fraction) {
  for (const Entity entity : stale_) {
    Model& model = models_[entity.index];
    model.object.pose = history.between(entity, fraction);
    model.is_stale = false;
    renderer_.update(model.id, model.object);
  }
  stale_.clear();

  // These have the rest of the step still to go.
  note_moved(history);
}

render::Form Models::form_of(const space::Shape& shape, space::ShapeCache& shapes) {
  render::Form form;
  const Overloads convert{
      [&](const space::Sphere& sphere) { form = render::Sphere{sphere.radius}; },
      [&](const space::Box& box) { form = render::Box{box.half_extents}; },
      [&](const space::Capsule& rod) { form = render::Capsule{rod.radius, rod.half_height}; },
      [&](const space::Cylinder& drum) { form = render::Cylinder{drum.radius, drum.half_height}; },
      // Loading the scene has shown that it cooks.
      [&](const auto& /*other*/) { form = mesh_of(*shapes.cook(shape)); }};
  std::visit(convert, shape);
  return form;
}

render::MeshId Models::mesh_of(const physics::Shape& shape) {
  render::MeshId& mesh = meshes_[shape.hash()];
  if (!mesh) {
    mesh = renderer_.add_mesh(mesh_of_shape(shape));
  }
  return mesh;
}

}  // namespace apsis::view
