#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/description_builder.h"
#include "documents/reader.h"

namespace apsis::documents {

/// What a project says of one module of its scripts. Both the engine and the compiler read it.
struct ModuleRules {
  std::optional<std::vector<std::string>> uses;
  std::vector<std::string> friends;
  bool unsafe = false;

  /// The table that these were read from.
  Node written;
};

Type describe(Of<ModuleRules> type);

/// Reads the `modules` table of a project, which may be none. The result is by module name.
std::map<std::string, ModuleRules> read_module_rules(Reader& reader, Node modules);

}  // namespace apsis::documents
