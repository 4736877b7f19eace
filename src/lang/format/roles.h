#pragma once

#include <vector>

#include "lang/syntax/tree.h"

namespace apsis::lang {

/// What the tree says about how one token is laid out.
struct Role {
  // No space goes on that side.
  bool joins_left = false;
  bool joins_right = false;

  /// It begins a declaration, member, statement or arm, rather than carrying one on.
  bool starts_item = false;

  /// For the `{` of a body, the first token of its header. For `else`, the chain's first `if`.
  uint32_t owner = no_index;

  /// For the first token of a header, the `{` that ends it.
  uint32_t body = 0;
};

/// One for each token of a tree that has no errors.
std::vector<Role> find_roles(const Tree& tree);

}  // namespace apsis::lang
