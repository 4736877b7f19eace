#include "world/scene.h"

#include <algorithm>

#include "base/float_mode.h"
#include "documents/reader.h"
#include "entities/schema.h"
#include "space/settings.h"

namespace apsis::world {
namespace {

using documents::Node;

class SceneLoader {
 public:
  explicit SceneLoader(Node root) : root_(root), tables_(root.find("entity")) {
    for (const entities::Schema::Component& component : schema().components()) {
      add_keys(component);
    }
  }

  Checked<World> load() {
    read_top_level();
    declare_entities();
    for (const Entity entity : entities_) {
      read_entity(entity);
    }
    start();
    if (reader_.error_count() > 0) {
      return tl::unexpected(reader_.take_errors());
    }
    return World(std::move(store_));
  }

 private:
  void add_keys(const entities::Schema::Component& component) {
    const Type& type = *component.type;
    if (component.role == entities::Role::core) {
      keys_.insert(keys_.end(), type.fields().begin(), type.fields().end());
      core_columns_.push_back(&store_.column(type));
    } else {
      keys_.push_back({.name = type.name, .type = &type});
    }
    columns_.resize(keys_.size(), &store_.column(type));
  }

  void read_top_level() {
    const std::vector<Field> fields{
        {"format"}, {.name = "settings", .type = &type_of<space::Settings>()}, {"entity"}};
    reader_.read_table(root_, "scene", fields, [&](const Field& field) {
      return field.type != nullptr ? &store_.state<space::Settings>() : nullptr;
    });
    if (tables_ && !tables_.is_array()) {
      reader_.mismatch(tables_, "entity", "a list of `[[entity]]` tables");
    } else if (tables_.size() > most_entities) {
      reader_.report(tables_[most_entities].location(),
                     fmt::format("a scene may have at most {} entities", most_entities));
      tables_ = {};
    }
  }

  /// Ids come first, so that a reference may name an entity further down.
  void declare_entities() {
    for (size_t index = 0; index < tables_.size(); ++index) {
      const Entity entity = entities_.emplace_back(store_.create());
      const Node node = tables_[index].find("id");
      const std::optional<std::string_view> id = node.text();
      if (!id) {
        continue;
      }
      if (id->empty() || id->starts_with('#')) {
        reader_.report(node.location(), "`id` must not be empty or start with `#`");
      } else if (const Entity first = reader_.declare(*id, entity); first != entity) {
        reader_.report(node.location(),
                       fmt::format("duplicate id `{}`; it is first used on line {}", *id,
                                   tables_[first.index].find("id").location().line));
      }
    }
  }

  void read_entity(Entity entity) {
    for (entities::AnyColumn* column : core_columns_) {
      column->add_value(entity);
    }
    const size_t earlier_errors = reader_.error_count();
    reader_.read_table(tables_[entity.index], "entity", keys_, [&](const Field& key) {
      return key.in(columns_[static_cast<size_t>(&key - keys_.data())]->add_value(entity));
    });
    is_misread_.push_back(reader_.error_count() > earlier_errors);
  }

  void start() {
    for (entities::Problem& problem : schema().start(store_)) {
      // The problems of a misread entity may only be the result of that.
      if (!is_misread_[problem.entity.index]) {
        reader_.report(tables_[problem.entity.index].nearest(problem.key).location(),
                       std::move(problem.message));
      }
    }
  }

  Node root_;

  /// By entity index.
  Node tables_;
  std::vector<Entity> entities_;
  std::vector<bool> is_misread_;

  entities::Store store_{schema()};
  documents::Reader reader_;

  /// What an entity's table may hold, and the column that each key goes into.
  std::vector<Field> keys_;
  std::vector<entities::AnyColumn*> columns_;
  std::vector<entities::AnyColumn*> core_columns_;
};

}  // namespace

Checked<World> load_scene(std::string_view text, const std::string& file) {
  const DefaultFloatMode float_mode;
  const Result<documents::Document> document = documents::parse_versioned(text, file);
  if (!document) {
    return failures(document.error());
  }
  return SceneLoader(document->root()).load();
}

}  // namespace apsis::world
