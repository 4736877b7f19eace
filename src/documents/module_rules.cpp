#include "documents/module_rules.h"

namespace apsis::documents {
namespace {

using RulesByName = std::map<std::string, ModuleRules>;

/// A table inside a module's is that of a module inside it, as in `[modules.geo.shapes]`.
void read_module(Reader& reader, Node table, const std::string& name, RulesByName& all) {
  std::vector<Field> fields = type_of<ModuleRules>().fields();
  bool has_own_keys = table.is_empty_table();
  table.for_each_entry([&](std::string_view key, Node value) {
    if (value.is_table()) {
      fields.push_back({std::string(key)});
      read_module(reader, value, fmt::format("{}.{}", name, key), all);
    } else {
      has_own_keys = true;
    }
  });
  ModuleRules rules{.written = table};
  reader.read_table(table, "modules." + name, fields, [&](const Field& field) {
    return field.type != nullptr ? field.in(&rules) : nullptr;
  });
  if (has_own_keys && !all.emplace(name, std::move(rules)).second) {
    reader.report(table.location(), fmt::format("the module `{}` has two tables", name));
  }
}

}  // namespace

Type describe(Of<ModuleRules> /*type*/) {
  return Record<ModuleRules>("modules",
                             "A `[modules.NAME]` table of `apsis.toml`: the rules for a folder of "
                             "scripts. The scripts directly in `src/` are the module `main`.")
      .field("uses", &ModuleRules::uses,
             "The only modules of the project that it may use; any if omitted.")
      .field("friends", &ModuleRules::friends, "The modules that see its private names.")
      .field("unsafe", &ModuleRules::unsafe, "Whether it may hold `unsafe` code.");
}

RulesByName read_module_rules(Reader& reader, Node modules) {
  if (modules && !modules.is_table()) {
    reader.mismatch(modules, "modules", "a table");
  }
  RulesByName all;
  modules.for_each_entry([&](std::string_view name, Node table) {
    read_module(reader, table, std::string(name), all);
  });
  return all;
}

}  // namespace apsis::documents
