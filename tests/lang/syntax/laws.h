#pragma once

#include <string>

#include "lang/syntax/tree.h"

namespace apsis::testing {

/// A text called `a.aps`, with its tree and errors.
struct Parsed {
  explicit Parsed(std::string text)
      : tree(lang::parse(sources, sources.add("a.aps", std::move(text)), diagnostics)) {}

  lang::Syntax root() const { return {tree, tree.root}; }
  std::string errors() const { return lang::render(diagnostics, sources); }

  lang::Sources sources;
  lang::Diagnostics diagnostics;
  lang::Tree tree;
};

/// Names a promise of the parser or the formatter that fails for this text, or is empty. They hold
/// for any bytes at all.
std::string broken_law(const std::string& text);

}  // namespace apsis::testing
