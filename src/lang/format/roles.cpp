#include "lang/format/roles.h"

#include <algorithm>

namespace apsis::lang {
namespace {

class Finder {
 public:
  explicit Finder(const Tree& tree) : tree_(tree), roles_(tree.tokens.size()) {}

  std::vector<Role> run() {
    for (uint32_t index = 0; index < roles_.size(); ++index) {
      space_token(index);
    }
    // Backwards, parents come before their children.
    for (uint32_t index = tree_.nodes.size(); index-- > 0;) {
      const Syntax node(tree_, {index});
      space_node(node);
      find_items(node);
    }
    return std::move(roles_);
  }

 private:
  TokenKind kind(uint32_t token) const { return tree_.tokens[token].kind; }

  void space_token(uint32_t token) {
    using enum TokenKind;
    const TokenKind own = kind(token);
    roles_[token].joins_left = own == close_round || own == close_square || own == comma ||
                               own == colon || own == question ||
                               (own == close_curly && kind(token - 1) == open_curly);
    roles_[token].joins_right =
        own == open_round || own == open_square || own == dot || own == question_dot || own == at;
  }

  void join_inside(Syntax brackets) {
    roles_[brackets.node().first_token].joins_right = true;
    roles_[brackets.node().end_token - 1].joins_left = true;
  }

  void join_after(Syntax node) {
    if (node) {
      roles_[node.node().end_token].joins_left = true;
    }
  }

  void space_list(Syntax list) {
    const Node& own = list.node();
    const TokenKind first = kind(own.first_token);
    if (own.end_token == own.first_token) {
      return;
    }
    roles_[own.first_token].joins_left |=
        first == TokenKind::less || first == TokenKind::open_round;
    if (first == TokenKind::less || first == TokenKind::bar) {
      join_inside(list);
    }
  }

  void space_node(Syntax node) {
    using enum NodeKind;
    const Node& own = node.node();
    switch (own.kind) {
      case list:
        space_list(node);
        break;
      case use:
        for (const Syntax part : node[1]) {
          join_after(part);
        }
        if (node[2].token().kind == TokenKind::open_curly) {
          join_inside(node[2]);
        }
        break;
      case attribute:
        roles_[own.token].joins_right = own.end_token > own.token + 1;
        break;
      case member:
      case optional_member:
        // Joined, `1 .0` would be a number.
        if (!node[0].is(literal) || node.token().kind != TokenKind::integer) {
          join_after(node[0]);
        }
        break;
      case call:
      case index:
      case named_type:
      case variant_pattern:
        join_after(node[0]);
        break;
      case assignment:
        roles_[own.token].joins_right = node.token().kind != TokenKind::assign;
        break;
      case unary:
        roles_[own.token].joins_right =
            !is_keyword(kind(own.token)) && kind(own.token + 1) != TokenKind::minus;
        break;
      case range:
        roles_[own.token].joins_left = true;
        roles_[own.token].joins_right = kind(own.token + 1) != TokenKind::dot;
        break;
      default:
        break;
    }
  }

  void start_items(Syntax parent, size_t first = 0) {
    for (size_t child = first; child < parent.size(); ++child) {
      roles_[parent[child].node().first_token].starts_item = true;
    }
  }

  void attach_body(uint32_t header, uint32_t curly) {
    if (kind(curly) == TokenKind::open_curly) {
      roles_[curly].owner = header;
      roles_[header].body = std::max(roles_[header].body, curly);
    }
  }

  void attach_body(uint32_t header, Syntax body) {
    if (body && body.node().end_token > body.node().first_token) {
      attach_body(header, body.node().first_token);
    }
  }

  void find_else(Syntax node) {
    const uint32_t first = node.node().first_token;
    const uint32_t word = node[1].node().end_token;
    roles_[word].owner = kind(first - 1) == TokenKind::word_else ? roles_[first - 1].owner : first;
    attach_body(word, node[2]);
  }

  void find_items(Syntax node) {
    using enum NodeKind;
    const Node& own = node.node();
    const bool is_declaration = own.kind >= use && own.kind <= test && own.kind != import;
    if (is_declaration || own.kind == field || own.kind == variant) {
      start_items(node[0]);
      roles_[node[0].node().end_token].starts_item = true;
    }
    if (own.kind >= function && own.kind <= test) {
      attach_body(node[0].node().end_token, node[node.size() - 1]);
    } else if (own.kind == file || own.kind == block ||
               (own.kind == list && kind(own.first_token) == TokenKind::open_curly)) {
      start_items(node);
    } else if (own.kind == while_loop || own.kind == for_loop) {
      attach_body(own.first_token, node[node.size() - 1]);
    } else if (own.kind == match) {
      attach_body(own.first_token, node[0].node().end_token);
      start_items(node, 1);
    } else if (own.kind == if_else) {
      attach_body(own.first_token, node[1]);
      if (node[2]) {
        find_else(node);
      }
    }
  }

  const Tree& tree_;
  std::vector<Role> roles_;
};

}  // namespace

std::vector<Role> find_roles(const Tree& tree) {
  return Finder(tree).run();
}

}  // namespace apsis::lang
