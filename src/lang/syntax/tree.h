#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lang/source/diagnostics.h"
#include "lang/syntax/node_kind.h"
#include "lang/syntax/token.h"

namespace apsis::lang {

/// No node lies deeper than this, so that every later phase may recurse.
inline constexpr uint32_t deepest_nesting = 2000;

/// How many brackets may be open at once.
inline constexpr uint32_t deepest_brackets = 256;

using NodeId = Id<struct NodeTag>;

struct Node {
  NodeKind kind = NodeKind::error;

  /// A bit for each `NodeFlag`.
  uint16_t flags = 0;

  // Indices of tokens. It covers `first_token` up to but not including `end_token`.
  uint32_t token = 0;
  uint32_t first_token = 0;
  uint32_t end_token = 0;

  uint32_t first_child = 0;
  uint32_t child_count = 0;

  bool operator==(const Node&) const = default;
};

/// One parsed file. Its text stays in `Sources`.
struct Tree {
  FileId file;
  std::string_view text;
  std::vector<Token> tokens;
  Table<NodeId, Node> nodes;
  std::vector<NodeId> children;
  NodeId root;
};

/// A node of a tree, or none.
class Syntax {
 public:
  Syntax() = default;
  Syntax(const Tree& tree, NodeId id) : tree_(&tree), id_(id) {}

  explicit operator bool() const { return static_cast<bool>(id_); }
  bool operator==(const Syntax&) const = default;

  const Tree& tree() const { return *tree_; }
  const Node& node() const { return tree_->nodes[id_]; }
  NodeKind kind() const { return node().kind; }
  bool is(NodeKind wanted) const { return *this && kind() == wanted; }
  bool has(NodeFlag flag) const { return (node().flags >> static_cast<unsigned>(flag) & 1U) != 0; }

  const Token& token() const { return tree_->tokens[node().token]; }
  std::string_view token_text() const {
    return tree_->text.substr(token().begin, token().end - token().begin);
  }
  Span token_span() const { return {tree_->file, token().begin, token().end}; }

  Span span() const {
    const Node& own = node();
    const uint32_t begin = tree_->tokens[own.first_token].begin;
    return {tree_->file, begin,
            own.end_token > own.first_token ? tree_->tokens[own.end_token - 1].end : begin};
  }
  std::string_view text() const {
    const Span whole = span();
    return tree_->text.substr(whole.begin, whole.end - whole.begin);
  }

  uint32_t size() const { return node().child_count; }
  Syntax operator[](size_t child) const {
    return {*tree_, tree_->children[node().first_child + child]};
  }

  /// Goes through children.
  struct Iterator {
    Syntax operator*() const { return {*tree, *child}; }
    void operator++() { ++child; }
    bool operator==(const Iterator&) const = default;

    const Tree* tree;
    const NodeId* child;
  };
  Iterator begin() const { return {tree_, tree_->children.data() + node().first_child}; }
  Iterator end() const { return {tree_, begin().child + size()}; }

 private:
  const Tree* tree_ = nullptr;
  NodeId id_;
};

/// Always gives a tree, in which every node has the children that its kind names.
Tree parse(const Sources& sources, FileId file, Diagnostics& diagnostics);

/// The tree as indented text.
std::string dump(const Tree& tree);

}  // namespace apsis::lang
