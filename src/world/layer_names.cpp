#include "world/layer_names.h"

#include <algorithm>
#include <map>

#include "documents/suggestion.h"
#include "space/body.h"

namespace apsis::world {

void check_layer_names(entities::Store& store, entities::Problems& problems) {
  const auto& colliders = store.column<space::Collider>();
  std::vector<std::string_view> used{space::default_layer};
  for (const space::Collider& collider : colliders.values()) {
    if (std::ranges::count(used, collider.layer) == 0) {
      used.push_back(collider.layer);
    }
    if (used.size() > space::most_layers) {
      return;  // That is an error of its own.
    }
  }

  std::map<std::string_view, std::string_view> meant;
  colliders.for_each([&](Entity entity, const space::Collider& collider) {
    if (!collider.collides_with) {
      return;
    }
    for (const std::string& name : *collider.collides_with) {
      const auto [entry, is_new] = meant.try_emplace(name);
      if (is_new && std::ranges::count(used, name) == 0) {
        entry->second = documents::nearest_name(name, used);
      }
      if (!entry->second.empty()) {
        problems.push_back({entity, "collider.collides_with",
                            fmt::format("no collider is in the layer `{}`; did you mean `{}`?",
                                        name, entry->second)});
      }
    }
  });
}

}  // namespace apsis::world
