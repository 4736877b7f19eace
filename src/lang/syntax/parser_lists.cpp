#include "lang/syntax/parser.h"

namespace apsis::lang {

using enum TokenKind;

void Parser::skip() {
  start_recovering();
  int depth = 0;
  do {
    depth += static_cast<int>(is_opener(kind())) - static_cast<int>(is_closer(kind()));
    take();
  } while (depth > 0);
}

void Parser::close(const Token& opener) {
  if (!at_end()) {
    expected(opener.kind == open_square ? "`]`" : "`}`");
  }
  while (!at_end()) {
    skip();
  }
  if (peek().begin == peek().end) {
    // An error inside a block does not explain its missing end, unless it swallowed the line.
    if (opener.kind == open_curly && previous().kind != invalid && peek(1).starts_line &&
        previous().begin != previous().end) {
      is_recovering_ = false;
    }
    Diagnostic* const error = report(opener.begin, opener.end,
                                     fmt::format("this `{}` is never closed", text(opener)), {});
    if (error != nullptr) {
      error->note({tree_.file, peek().begin, peek().end}, "it seems to end here");
    }
    start_recovering();
  }
  take();
}

bool Parser::comma_list(const Rule& item) {
  const Token opener = peek();
  take();
  const Scoped inside(lines, Lines::ignored);
  bool has_comma = false;
  while (!at_end()) {
    item(*this);
    if (!at(comma) && !at_end()) {
      expected(opener.kind == open_round ? "`,` or `)`" : "`,` or `]`");
      while (!at(comma) && !at_end()) {
        skip();
      }
      flag(NodeFlag::damaged);
    }
    if (accept(comma)) {
      has_comma = true;
      is_recovering_ = is_recovering_ && (!peek().starts_line || at_end());
    }
  }
  close(opener);
  return has_comma;
}

void Parser::curly_list(const Rule& item, bool has_commas) {
  const Token opener = peek();
  if (opener.begin == opener.end) {
    expected("`{`");
  }
  take();
  const Scoped inside(lines, Lines::end_statements);
  items(item, has_commas);
  close(opener);
}

void Parser::items(const Rule& item, bool has_commas) {
  const Scoped outer(item_start_, next_);
  while (!at_end()) {
    start_item();
    item(*this);
    end_item(has_commas);
  }
}

void Parser::start_item() {
  item_start_ = next_;
  if (peek().starts_line) {
    is_recovering_ = false;
  }
}

void Parser::end_item(bool has_commas) {
  if (at(semicolon) && next_ != item_start_) {
    complain(peek(), "there are no semicolons", "remove it; a new line ends a statement");
    take();
    return;
  }
  const bool is_parted = at_end() || peek().starts_line || (has_commas && at(comma));
  if (!is_parted) {
    expected(has_commas ? "`,` or a new line" : "a new line");
  }
  if (is_recovering_) {
    skip_item(has_commas);
  }
  if (has_commas) {
    accept(comma);
  }
}

void Parser::skip_item(bool has_commas) {
  const uint32_t faults = faults_;
  const auto is_next_item = [&] {
    if (has_commas && at(comma)) {
      return true;
    }
    return next_ != item_start_ && peek().starts_line && !at(word_else) && !at(open_curly) &&
           peek().indentation <= item_start().indentation;
  };
  while (!at_end() && !is_next_item()) {
    skip();
  }
  flag(NodeFlag::damaged, faults_ != faults);
}

bool Parser::find_curly() {
  if (!at(open_curly)) {
    expected("`{`");
    while (!at(open_curly) && !at_end() && !peek().starts_line) {
      skip();
    }
  }
  return at(open_curly);
}

}  // namespace apsis::lang
