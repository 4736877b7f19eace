#include "lang/syntax/laws.h"

#include <algorithm>
#include <map>

#include "lang/format/format.h"
#include "lang/source/characters.h"
#include "lang/syntax/literals.h"

namespace apsis::testing {
namespace {

using namespace lang;

/// The children of each kind, as node_kind.h lists them: `L` is a list, `N` any node, `?` a node or
/// none, and `*` any number of nodes.
std::string_view shape_of(NodeKind kind) {
  using enum NodeKind;
  // clang-format off
  static const std::map<NodeKind, std::string_view> shapes{
      {list, "*"}, {file, "*"}, {use, "LLL"}, {import, "?"}, {constant, "L?N"}, {alias, "LLN"},
      {function, "LLL??"}, {structure, "LLL"}, {enumeration, "LLL"}, {trait, "LLL"},
      {implementation, "LL?NL"}, {port, "LL"}, {binding, "LNL"}, {registry, "LN?L"},
      {extension, "LN?L"}, {test, "LNN"}, {attribute, "*"}, {generic, "*"}, {parameter, "??"},
      {field, "LN?"}, {variant, "LL"}, {named_type, "?L"}, {array_type, "N"}, {map_type, "NN"},
      {optional_type, "N"}, {tuple_type, "*"}, {function_type, "L?"}, {variable, "N?N"},
      {assignment, "NN"}, {while_loop, "NN"}, {for_loop, "?NNN"}, {condition_let, "NN"},
      {conditions, "NN*"}, {string, "*"}, {string_insert, "N"}, {array, "*"}, {map, "*"},
      {tuple, "*"}, {bracketed, "N"}, {member, "N"}, {optional_member, "N"}, {instance, "NL"},
      {call, "N*"}, {argument, "N"}, {index, "NN"}, {unary, "N"}, {binary, "NN"}, {range, "??"},
      {closure, "L?N"}, {block, "*"}, {if_else, "NN?"}, {match, "N*"}, {arm, "N?N"}, {jump, "?"},
      {value_pattern, "N"}, {variant_pattern, "?L"}, {field_pattern, "N"}, {tuple_pattern, "*"},
      {either_pattern, "NN*"}};
  // clang-format on
  const auto found = shapes.find(kind);
  return found == shapes.end() ? "" : found->second;
}

bool has_shape(Syntax node) {
  const std::string_view shape = shape_of(node.kind());
  const size_t fixed = shape.size() - (shape.ends_with('*') ? 1 : 0);
  if (node.size() < fixed || (node.size() > fixed && fixed == shape.size())) {
    return false;
  }
  for (size_t child = 0; child < node.size(); ++child) {
    const char slot = child < fixed ? shape[child] : 'N';
    if ((slot == 'L') != node[child].is(NodeKind::list) || (slot == 'N' && !node[child])) {
      return false;
    }
  }
  return !node.is(NodeKind::map) || node.size() % 2 == 0;
}

std::string_view check_node(Syntax node, uint32_t depth) {
  if (depth > deepest_nesting) {
    return "the tree is too deep";
  }
  if (!has_shape(node)) {
    return "a node has the wrong children";
  }
  if (node.is(NodeKind::error) && !node.has(NodeFlag::damaged)) {
    return "an error is not damaged";
  }
  if (node.is(NodeKind::string_text) && text_value(node).size() > node.text().size()) {
    return "a text is longer than its spelling";
  }
  uint32_t next = node.node().first_token;
  for (const Syntax child : node) {
    if (!child) {
      continue;
    }
    if (child.node().first_token < next || child.node().end_token > node.node().end_token) {
      return "a child is out of place";
    }
    next = child.node().end_token;
    if (child.has(NodeFlag::damaged) && !node.has(NodeFlag::damaged)) {
      return "damage does not reach a parent";
    }
    if (const std::string_view broken = check_node(child, depth + 1); !broken.empty()) {
      return broken;
    }
  }
  return {};
}

/// What lies between the tokens, without white space.
std::string comments_of(const Tree& tree) {
  std::string comments;
  size_t at = tree.text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  for (const Token& token : tree.tokens) {
    for (std::string_view gap = tree.text.substr(at, token.begin - at); !gap.empty();) {
      const std::string_view line = gap.substr(0, gap.find('\n'));
      gap.remove_prefix(std::min(line.size() + 1, gap.size()));
      if (const size_t first = line.find_first_not_of(" \t\r"); first != std::string_view::npos) {
        comments += line.substr(first).starts_with("//") ? "" : "\r";
        comments.append(line.substr(first, line.find_last_not_of(" \t\r") + 1 - first)) += '\n';
      }
    }
    at = token.end;
  }
  return comments;
}

std::string_view check_tokens(const Tree& tree) {
  uint32_t at = 0;
  for (const Token& token : tree.tokens) {
    if (token.begin < at || token.end < token.begin) {
      return "tokens overlap";
    }
    at = token.end;
  }
  const bool ends = at == tree.text.size() && tree.tokens.back().kind == TokenKind::end_of_file;
  return ends ? "" : "the tokens stop short";
}

std::string_view check_format(const Parsed& parsed) {
  const std::string comments = comments_of(parsed.tree);
  if (comments.find('\r') != std::string::npos) {
    return "something other than a comment lies between tokens";
  }
  const Parsed again(format(parsed.tree));
  if (!again.diagnostics.empty() || !has_same_code(parsed.tree, again.tree)) {
    return "formatting changes the code";
  }
  if (comments_of(again.tree) != comments) {
    return "formatting changes a comment";
  }
  return format(again.tree) == again.tree.text ? "" : "formatting is not stable";
}

std::string_view check_errors(const Parsed& parsed) {
  const auto is_control = [](char byte) {
    return static_cast<unsigned char>(byte) < 0x20 && byte != '\n';
  };
  return std::ranges::any_of(parsed.errors(), is_control) ? "an error shows a control code" : "";
}

}  // namespace

std::string broken_law(const std::string& text) {
  const Parsed parsed(text);
  std::string_view broken = check_tokens(parsed.tree);
  if (broken.empty()) {
    broken = check_node(parsed.root(), 1);
  }
  if (broken.empty() && parsed.diagnostics.empty() && parsed.root().has(NodeFlag::damaged)) {
    broken = "damage is not reported";
  }
  if (broken.empty()) {
    broken = parsed.diagnostics.empty() ? check_format(parsed) : check_errors(parsed);
  }
  return std::string(broken);
}

}  // namespace apsis::testing
