#include <array>

#include "lang/syntax/tree.h"

namespace apsis::lang {
namespace {

// clang-format off
constexpr auto kind_names = std::to_array<std::string_view>({
    "error", "list", "file", "use", "import", "constant", "alias", "function", "structure",
    "enumeration", "trait", "implementation", "port", "binding", "registry", "extension", "test",
    "attribute", "generic", "parameter", "field", "variant", "named_type", "array_type",
    "map_type", "optional_type", "tuple_type", "function_type", "variable", "assignment",
    "while_loop", "for_loop", "condition_let", "conditions", "name", "literal", "string",
    "string_text", "string_insert", "dot_name", "array", "map", "tuple", "bracketed", "member",
    "optional_member", "instance", "call", "argument", "index", "unary", "binary", "range",
    "closure", "block", "if_else", "match", "arm", "jump", "name_pattern", "value_pattern",
    "variant_pattern", "field_pattern", "tuple_pattern", "either_pattern"});
constexpr auto flag_names = std::to_array<std::string_view>({
    "pub", "mut", "external", "unsafe", "open", "labelled", "unnamed", "bracketed", "damaged"});
// clang-format on
static_assert(kind_names.size() == static_cast<size_t>(NodeKind::either_pattern) + 1);
static_assert(flag_names.size() == static_cast<size_t>(NodeFlag::damaged) + 1);

/// Whether the main token says more than the kind does.
bool shows_token(Syntax node) {
  using enum NodeKind;
  switch (node.kind()) {
    case argument:
    case field_pattern:
      return node.has(NodeFlag::labelled);
    case field:
      return !node.has(NodeFlag::unnamed);
    case string_insert:
      return node.token().kind == TokenKind::insert_format;
    case import:
    case constant:
    case alias:
    case function:
    case structure:
    case enumeration:
    case trait:
    case port:
    case registry:
    case attribute:
    case generic:
    case parameter:
    case variant:
    case named_type:
    case variable:
    case assignment:
    case name:
    case literal:
    case string_text:
    case dot_name:
    case member:
    case optional_member:
    case unary:
    case binary:
    case range:
    case jump:
    case name_pattern:
    case variant_pattern:
      return true;
    default:
      return false;
  }
}

void write(Syntax node, size_t depth, std::string& text) {
  text.append(2 * depth, ' ');
  if (!node) {
    text += "-\n";
    return;
  }
  text += kind_names[static_cast<size_t>(node.kind())];
  if (shows_token(node)) {
    text += " `";
    for (const char byte : node.token_text()) {
      if (byte == '\n') {
        text += "\\n";
      } else if (byte != '\r') {
        text += byte;
      }
    }
    text += '`';
  }
  for (size_t flag = 0; flag < flag_names.size(); ++flag) {
    if (node.has(static_cast<NodeFlag>(flag))) {
      text.append(" ").append(flag_names[flag]);
    }
  }
  text += '\n';
  for (const Syntax child : node) {
    write(child, depth + 1, text);
  }
}

}  // namespace

std::string dump(const Tree& tree) {
  std::string text;
  write({tree, tree.root}, 0, text);
  return text;
}

}  // namespace apsis::lang
