#include "space/hierarchy.h"

#include <fmt/core.h>

#include "space/place.h"
#include "space/site.h"

namespace apsis::space {
namespace {

class HierarchyBuilder {
 public:
  HierarchyBuilder(const entities::Store& store, entities::Problems& problems)
      : places_(store.column<Place>()),
        problems_(problems),
        depths_(store.slot_count(), unvisited),
        frames_(store.slot_count()) {
    hierarchy_.above.resize(store.slot_count());
  }

  Hierarchy build() {
    for (const Entity entity : places_.entities()) {
      climb_from(entity);
      for (; !path_.empty(); path_.pop_back()) {
        append(path_.back());
      }
    }
    return std::move(hierarchy_);
  }

 private:
  static constexpr uint32_t unvisited = no_index;
  static constexpr uint32_t on_path = no_index - 1;

  void climb_from(Entity entity) {
    for (; entity && depths_[entity.index] == unvisited; entity = places_.find(entity)->above()) {
      depths_[entity.index] = on_path;
      path_.push_back(entity);
    }
  }

  void append(Entity entity) {
    const Place& place = *places_.find(entity);
    const char* key = place.parent ? "parent" : "frame";
    Entity above = place.above();
    if (above && depths_[above.index] == on_path) {
      report(entity, key, fmt::format("`{}` makes a cycle: it leads back to this entity", key));
      above = {};
    } else if (above && depths_[above.index] == most_depth) {
      report(entity, key, fmt::format("parents and frames may nest at most {} deep", most_depth));
      above = {};
    } else if (place.parent && place.frame && place.frame != frames_[above.index] &&
               place.frame != above) {
      report(entity, "frame",
             "a child is written in its parent's coordinates, so it cannot have "
             "a different `frame`; put that on the parent");
    }
    depths_[entity.index] = above ? depths_[above.index] + 1 : 0;
    frames_[entity.index] = place.parent ? frames_[place.parent.index] : place.frame;
    hierarchy_.above[entity.index] = above;
    hierarchy_.order.push_back(entity);
  }

  void report(Entity entity, std::string key, std::string message) {
    problems_.push_back({entity, std::move(key), std::move(message)});
  }

  const entities::Column<Place>& places_;
  entities::Problems& problems_;
  Hierarchy hierarchy_;
  std::vector<uint32_t> depths_;

  /// The `frame` of each entity, or of its topmost parent.
  std::vector<Entity> frames_;

  /// From an entity up to the first that is already in order.
  std::vector<Entity> path_;
};

}  // namespace

Hierarchy find_hierarchy(const entities::Store& store, entities::Problems& problems) {
  return HierarchyBuilder(store, problems).build();
}

Entity frame_of(const entities::Store& store, Entity entity) {
  const auto& site = store.state<Site>();
  while (site[entity].above && store.find<Place>(entity)->parent) {
    entity = site[entity].above;
  }
  return site[entity].above;
}

}  // namespace apsis::space
