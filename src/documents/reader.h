#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/description.h"
#include "documents/document.h"
#include "documents/errors.h"

namespace apsis::documents {

/// The version of projects and scenes that this engine reads.
inline constexpr int64_t current_format = 1;

/// Refuses a file whose `format` is newer, of which nothing else can be trusted.
Result<> check_format(Node root);

/// Reads described values from a document, and gathers every error on the way. A value that is
/// refused is left as it was.
class Reader {
 public:
  /// Gives the address to read a field into, or null if the caller reads it another way.
  using Locate = FunctionRef<void*(const Field&)>;

  /// Lets references name `entity`. If another has that id already, returns that one instead.
  Entity declare(std::string_view id, Entity entity);

  /// Fills in each reference that was read before its id was declared, or reports it. The values
  /// that hold them must not have moved. Returns the `owner` of each that names nothing.
  std::vector<Entity> resolve_references();

  /// Says whose values are read from here on.
  void set_owner(Entity owner) { owner_ = owner; }

  /// `field` gives the name, type and rules.
  void read(Node node, const Field& field, void* value);

  /// Reads a table that errors call `name`, whose keys are `fields` and nothing else.
  void read_table(Node table, std::string_view name, std::span<const Field> fields, Locate locate);

  void report(Location location, std::string message);

  /// Reports that the value called `name` is not `expected`.
  void mismatch(Node node, std::string_view name, std::string_view expected);

  size_t error_count() const { return errors_.size(); }

  /// In the order of the file.
  Errors take_errors();

 private:
  class ValueReader;

  struct Reference {
    std::string id;
    std::string field_name;
    Location location;
    Entity owner;
    Entity* target;
  };

  std::string suggest_id(std::string_view id) const;

  void read_fields(Node table, std::string_view name, std::span<const Field> fields, Locate locate,
                   std::string_view skipped_key);

  std::unordered_map<std::string, Entity> ids_;
  Errors errors_;
  Entity owner_;
  std::vector<Reference> unresolved_;
};

}  // namespace apsis::documents
