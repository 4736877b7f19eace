#include "world/presentation.h"

#include "entities/schema.h"
#include "space/body.h"
#include "space/character.h"

namespace apsis::world {
namespace {

void check_models(entities::Store& store, entities::Problems& problems) {
  space::ShapeCache shapes;
  store.column<Model>().for_each([&](Entity entity, const Model& model) {
    const auto check = [&]<typename Mesh>(const Mesh& mesh) {
      if constexpr (!std::is_same_v<Mesh, ColliderMesh>) {
        if (const auto& cooked = shapes.cook(mesh); !cooked) {
          problems.push_back({entity, "model.mesh", cooked.error().message});
        }
      } else if (!store.find<space::Collider>(entity) && !store.find<space::Character>(entity)) {
        problems.push_back({entity, "model.mesh",
                            "there is no `collider` to draw; add one, or make `mesh` a shape"});
      }
    };
    std::visit(check, model.mesh);
  });
}

}  // namespace

void add_presentation(entities::Schema& schema) {
  schema.add_component<Model>(entities::Role::presentation);
  schema.add_component<Halo>(entities::Role::presentation);
  schema.add_component<Sun>(entities::Role::presentation);
  schema.add_component<Sky>(entities::Role::presentation);
  schema.add_component<Camera>(entities::Role::presentation);
  schema.add_starter(check_models);
}

}  // namespace apsis::world
