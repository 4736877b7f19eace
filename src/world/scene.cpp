#include "world/scene.h"

#include "base/float_mode.h"
#include "documents/long_document.h"
#include "documents/reader.h"
#include "entities/schema.h"
#include "space/settings.h"

namespace apsis::world {
namespace {

using documents::Document;
using documents::LongDocument;
using documents::Node;

class SceneLoader {
 public:
  explicit SceneLoader(const LongDocument& document) : document_(document) {
    for (const entities::Schema::Component& component : schema().components()) {
      add_keys(component);
    }
  }

  Checked<World> load() {
    read_top_level();
    if (const Errors errors = read_entities(); !errors.empty()) {
      // Any other error may only be the result of an entity that could not be parsed.
      return tl::unexpected(errors);
    }
    for (const Entity owner : reader_.resolve_references()) {
      entries_[owner.index].is_misread = true;
    }
    start();
    if (reader_.error_count() > 0) {
      return tl::unexpected(reader_.take_errors());
    }
    return World(std::move(store_));
  }

 private:
  /// What is kept of an entity's table.
  struct Entry {
    int id_line = 0;
    bool is_misread = false;
  };

  void add_keys(const entities::Schema::Component& component) {
    const Type& type = *component.type;
    if (component.role == entities::Role::core) {
      keys_.insert(keys_.end(), type.fields().begin(), type.fields().end());
      core_columns_.push_back(&store_.column(type));
    } else {
      keys_.push_back({.name = type.name, .type = &type});
    }
    columns_.resize(keys_.size(), &store_.column(type));
    // A reference to an entity further down is filled in last, so values must not move.
    store_.column(type).reserve(document_.size());
  }

  void read_top_level() {
    const std::vector<Field> fields{
        {"format"}, {.name = "settings", .type = &type_of<space::Settings>()}, {"entity"}};
    reader_.read_table(document_.root(), "scene", fields, [&](const Field& field) {
      return field.type != nullptr ? &store_.state<space::Settings>() : nullptr;
    });
    if (const Node tables = document_.root().find("entity"); tables && !tables.is_array()) {
      reader_.mismatch(tables, "entity", "a list of `[[entity]]` tables");
    }
  }

  /// Returns the errors of syntax.
  Errors read_entities() {
    Errors errors;
    for (size_t index = 0; index < document_.size(); ++index) {
      const Result<Document> table = document_[index];
      if (!table) {
        errors.push_back(table.error());
        continue;
      }
      read_entity(declare_entity(table->root().find("id")), table->root());
    }
    return errors;
  }

  Entity declare_entity(Node id_node) {
    const Entity entity = store_.create();
    entries_.push_back({.id_line = id_node.line()});
    for (entities::AnyColumn* column : core_columns_) {
      column->add_value(entity);
    }
    const std::optional<std::string_view> id = id_node.text();
    if (!id) {
      return entity;
    }
    if (id->empty() || id->starts_with('#')) {
      reader_.report(id_node.location(), "`id` must not be empty or start with `#`");
    } else if (const Entity first = reader_.declare(*id, entity); first != entity) {
      reader_.report(id_node.location(),
                     fmt::format("duplicate id `{}`; it is first used on line {}", *id,
                                 entries_[first.index].id_line));
    }
    return entity;
  }

  void read_entity(Entity entity, Node table) {
    reader_.set_owner(entity);
    const size_t earlier_errors = reader_.error_count();
    reader_.read_table(table, "entity", keys_, [&](const Field& key) {
      return key.in(columns_[static_cast<size_t>(&key - keys_.data())]->add_value(entity));
    });
    entries_[entity.index].is_misread = reader_.error_count() > earlier_errors;
  }

  void start() {
    for (entities::Problem& problem : schema().start(store_)) {
      // The problems of a misread entity may only be the result of that.
      if (const uint32_t index = problem.entity.index; !entries_[index].is_misread) {
        reader_.report(document_[index]->root().nearest(problem.key).location(),
                       std::move(problem.message));
      }
    }
  }

  const LongDocument& document_;
  entities::Store store_{schema()};
  documents::Reader reader_;

  /// By entity index, which is also the index of its table.
  std::vector<Entry> entries_;

  /// What an entity's table may hold, and the column that each key goes into.
  std::vector<Field> keys_;
  std::vector<entities::AnyColumn*> columns_;
  std::vector<entities::AnyColumn*> core_columns_;
};

}  // namespace

Checked<World> load_scene(std::string_view text, const std::string& file) {
  const DefaultFloatMode float_mode;
  const Result<LongDocument> document = LongDocument::open(text, file, "entity");
  if (!document) {
    return failures(document.error());
  }
  if (const Result<> known = documents::check_format(document->root()); !known) {
    return failures(known.error());
  }
  if (document->size() == 0 && document->root().is_empty_table()) {
    // It is likelier to be what a failed save left than a scene with nothing in it.
    return failures(Error{"this file is empty; a scene starts with `format = 1`", {file, 1, 1}});
  }
  if (document->size() > most_entities) {
    const Result<Document> extra = (*document)[most_entities];
    return failures(Error{fmt::format("a scene may have at most {} entities", most_entities),
                          extra ? extra->root().location() : extra.error().location});
  }
  return SceneLoader(*document).load();
}

}  // namespace apsis::world
