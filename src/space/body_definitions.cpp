#include "space/body_definitions.h"

#include <algorithm>

#include "space/body.h"
#include "space/character.h"

namespace apsis::space {
namespace {

using entities::Problems;
using entities::Store;
using Definitions = std::vector<physics::BodyDefinition>;

/// Gives each layer that has a collider a bit, in the order of the scene.
class Layers {
 public:
  Layers(const Store& store, Problems& problems) {
    store.column<Collider>().for_each([&](Entity entity, const Collider& collider) {
      if (bit_of(collider.layer) != 0) {
        return;
      }
      if (names_.size() < most_layers) {
        names_.push_back(collider.layer);
      } else {
        problems.push_back(
            {entity, "collider.layer",
             fmt::format("a scene may use at most {} layers, counting `default`", most_layers)});
      }
    });
  }

  physics::Filter filter_of(const Collider& collider) const {
    physics::Filter filter{.layers = bit_of(collider.layer), .is_sensor = collider.sensor};
    if (collider.collides_with) {
      filter.collides_with = 0;
      for (const std::string& name : *collider.collides_with) {
        filter.collides_with |= bit_of(name);
      }
    }
    return filter;
  }

 private:
  uint32_t bit_of(const std::string& name) const {
    const auto found = std::ranges::find(names_, name);
    return found != names_.end() ? 1U << static_cast<uint32_t>(found - names_.begin()) : 0;
  }

  std::vector<std::string> names_{Collider().layer};
};

void apply_colliders(const Store& store, Definitions& definitions, Problems& problems) {
  const Layers layers(store, problems);
  ShapeCache shapes;
  store.column<Collider>().for_each([&](Entity entity, const Collider& collider) {
    physics::BodyDefinition& definition = definitions[entity.index];
    if (const Result<physics::Shape>& shape = shapes.cook(collider.shape)) {
      definition.shape = *shape;
    } else {
      problems.push_back({entity, "collider.shape", shape.error().message});
    }
    definition.material = static_cast<const physics::Material&>(collider);
    definition.density = collider.density;
    definition.filter = layers.filter_of(collider);
  });
}

void apply_bodies(const Store& store, Definitions& definitions) {
  store.column<Body>().for_each([&](Entity entity, const Body& body) {
    if (body.motion == Motion::dynamic) {
      physics::BodyDefinition& definition = definitions[entity.index];
      definition.motion = physics::Motion::dynamic;
      definition.mass = body.mass.value_or(definition.shape ? 0 : 1);
      definition.linear_damping = body.linear_damping;
      definition.angular_damping = body.angular_damping;
    }
  });
}

bool sets_only_velocity(const Body& body) {
  return body.motion == Motion::dynamic && !body.mass && body.angular_velocity == DVec3(0) &&
         body.linear_damping == 0 && body.angular_damping == 0;
}

void apply_characters(const Store& store, Definitions& definitions, Problems& problems) {
  store.column<Character>().for_each([&](Entity entity, const Character& character) {
    if (store.find<Collider>(entity) != nullptr) {
      problems.push_back(
          {entity, "collider", "a `character` is its own collider; remove this one"});
    }
    if (const Body* body = store.find<Body>(entity); body && !sets_only_velocity(*body)) {
      problems.push_back(
          {entity, "body", "the `body` of a `character` may set only `velocity` and `plane`"});
    }
    if (const Result<physics::BodyDefinition> definition = physics::character_body(character)) {
      definitions[entity.index] = *definition;
    } else {
      problems.push_back({entity, "character", definition.error().message});
    }
  });
}

void apply_locks(const Store& store, Definitions& definitions, Problems& problems) {
  store.column<Lock>().for_each([&](Entity entity, const Lock& lock) {
    if (definitions[entity.index].motion != physics::Motion::dynamic) {
      problems.push_back({entity, "lock", "a `lock` needs a dynamic `body`"});
    }
    definitions[entity.index].locks = locks_of(lock);
  });
  store.column<Body>().for_each([&](Entity entity, const Body& body) {
    if (!body.plane || body.motion != Motion::dynamic) {
      return;
    }
    physics::Locks& locks = definitions[entity.index].locks;
    if (const Result<physics::Locks> both = with_plane(locks, *body.plane)) {
      locks = *both;
    } else {
      problems.push_back({entity, "body.plane", both.error().message});
    }
  });
}

}  // namespace

Definitions define_bodies(const Store& store, Problems& problems) {
  Definitions definitions(store.slot_count(), {.motion = physics::Motion::fixed});
  apply_colliders(store, definitions, problems);
  apply_bodies(store, definitions);
  apply_characters(store, definitions, problems);
  apply_locks(store, definitions, problems);
  return definitions;
}

}  // namespace apsis::space
