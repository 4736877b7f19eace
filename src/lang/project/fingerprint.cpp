#include "lang/project/fingerprint.h"

#include "base/hash.h"
#include "lang/syntax/literals.h"

namespace apsis::lang {
namespace {

void add_data_file(Workspace& workspace, Syntax path, Hasher& hasher) {
  std::string text;
  for (const Syntax part : path) {
    text += part.is(NodeKind::string_text) ? text_value(part) : "";
  }
  hasher.add(workspace.load_data(workspace.sources, path.tree().file, text).value_or(FileId{}));
}

}  // namespace

uint64_t fingerprint(Workspace& workspace) {
  Hasher hasher;
  for (const Tree& tree : workspace.trees) {
    for (const Syntax declaration : Syntax(tree, tree.root)) {
      if ((declaration.is(NodeKind::registry) || declaration.is(NodeKind::extension)) &&
          declaration[2].is(NodeKind::string)) {
        add_data_file(workspace, declaration[2], hasher);
      }
    }
  }
  for (uint32_t file = 0; file < workspace.sources.count(); ++file) {
    hasher.add_array(workspace.sources.name({file}));
    hasher.add_array(workspace.sources.text(FileId{file}));
  }
  for (const Module& module : workspace.modules) {
    hasher.add_array(module.name);
    hasher.add_array(module.friends);
    hasher.add(module.files.size(), module.allows_unsafe);
  }
  // A forbidden `use` shows nowhere else.
  hasher.add(workspace.root, workspace.diagnostics.all().size());
  return hasher.value();
}

}  // namespace apsis::lang
