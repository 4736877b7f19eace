#include "lang/syntax/tree.h"

#include "lang/syntax/brackets.h"
#include "lang/syntax/encoding.h"
#include "lang/syntax/grammar.h"
#include "lang/syntax/lexer.h"

namespace apsis::lang {
namespace {

/// A file that is refused as a whole is one invalid token.
std::vector<Token> read_tokens(const Sources& sources, FileId file, Diagnostics& diagnostics) {
  const std::string_view text = sources.text(file);
  if (check_encoding(sources, file, diagnostics)) {
    std::vector<Token> tokens = Lexer(file, text).run(diagnostics);
    balance_brackets(tokens);
    const std::optional<Token> deep = find_too_deep(tokens, deepest_brackets);
    if (!deep) {
      return tokens;
    }
    diagnostics
        .error({file, deep->begin, deep->end}, "brackets nest more than {} deep", deepest_brackets)
        .help("move the inner part into a function or a variable");
  }
  const auto size = static_cast<uint32_t>(text.size());
  return {{TokenKind::invalid, true, 0, 0, size}, {TokenKind::end_of_file, true, 0, size, size}};
}

}  // namespace

Tree parse(const Sources& sources, FileId file, Diagnostics& diagnostics) {
  Tree tree{file, sources.text(file)};
  Parser parser(tree, read_tokens(sources, file, diagnostics), diagnostics);
  const Parser::Mark start = parser.mark();
  parser.items(&grammar::declaration, false);
  parser.finish(start, NodeKind::file);
  parser.take();
  tree.root = parser.last_id();
  return tree;
}

}  // namespace apsis::lang
