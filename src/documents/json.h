#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/description_builder.h"

namespace apsis::documents {

/// `text` as a JSON string, quotes included.
std::string json_string(std::string_view text);

/// Builds the text of a JSON object from described values. It has the shape of their TOML, less
/// `initial` fields and whatever is absent. Numbers round-trip exactly.
class JsonObject {
 public:
  using IdOf = std::function<std::string_view(Entity)>;

  /// `id_of` names the entities that values refer to.
  explicit JsonObject(IdOf id_of = {}) : id_of_(std::move(id_of)) {}

  /// `key` is a name from the program, which needs no escapes.
  void add(std::string_view key, const Type& type, const void* value);

  template <typename T>
  void add(std::string_view key, const T& value) {
    add(key, type_of<T>(), &value);
  }

  /// Adds each field of `record` as a member of this object.
  void add_fields(const std::vector<Field>& fields, const void* record);

  std::string text() const { return "{" + members_ + "}"; }

 private:
  IdOf id_of_;
  std::string members_;
};

/// One value as JSON; empty if it is absent.
std::string to_json(const Type& type, const void* value, const JsonObject::IdOf& id_of = {});

}  // namespace apsis::documents
