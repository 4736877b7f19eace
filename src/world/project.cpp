#include "world/project.h"

#include <algorithm>
#include <filesystem>

#include "documents/module_rules.h"
#include "documents/reader.h"

namespace apsis::world {
namespace {

using documents::Node;
using documents::Reader;

bool is_binding(std::string_view text) {
  const size_t colon = text.find(':');
  const std::string_view device = text.substr(0, colon);
  return colon < text.size() - 1 && (device == "key" || device == "mouse" || device == "pad");
}

std::vector<Action> read_actions(Reader& reader, Node input) {
  std::vector<Action> actions;
  if (input && !input.is_table()) {
    reader.mismatch(input, "input", "a table");
  }
  input.for_each_entry([&](std::string_view name, Node bindings) {
    Action& action = actions.emplace_back(Action{.name = std::string(name)});
    reader.read(bindings, {.name = action.name, .type = &type_of<std::vector<std::string>>()},
                &action.bindings);
    for (size_t index = 0; index < bindings.size(); ++index) {
      action.locations.push_back(bindings[index].location());
      if (const auto text = bindings[index].text(); text && !is_binding(*text)) {
        reader.report(bindings[index].location(),
                      fmt::format("`{}` is not a binding; write `key:NAME`, `mouse:NAME` or "
                                  "`pad:NAME`",
                                  *text));
      }
    }
  });
  return actions;
}

bool stays_inside(const std::filesystem::path& path) {
  return !path.empty() && path.is_relative() && *path.lexically_normal().begin() != "..";
}

}  // namespace

Checked<Project> load_project(std::string_view text, const std::string& file) {
  const Result<documents::Document> document = documents::Document::parse(text, file);
  if (!document) {
    return failures(document.error());
  }
  const Node root = document->root();
  if (const Result<> known = documents::check_format(root); !known) {
    return failures(known.error());
  }
  std::vector<Field> fields = type_of<Project>().fields();
  fields.insert(fields.end(), {{"format"}, {"input"}, {"modules"}});

  Project project;
  Reader reader;
  reader.read_table(root, "project", fields, [&](const Field& field) {
    return field.type != nullptr ? field.in(&project) : nullptr;
  });
  project.input = read_actions(reader, root.find("input"));
  documents::read_module_rules(reader, root.find("modules"));
  project.scene_location = root.nearest("scene").location();
  project.names_scene = static_cast<bool>(root.find("scene"));
  std::ranges::replace(project.scene, '\\', '/');
  if (!stays_inside(project.scene)) {
    reader.report(project.scene_location, "`scene` must be a relative path inside the project");
  }
  if (reader.error_count() > 0) {
    return tl::unexpected(reader.take_errors());
  }
  return project;
}

}  // namespace apsis::world
