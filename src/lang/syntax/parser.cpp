#include "lang/syntax/parser.h"

#include "lang/syntax/habits.h"

namespace apsis::lang {
namespace {

using enum TokenKind;

std::string describe(const Token& token, std::string_view text) {
  constexpr size_t longest = 40;
  if (token.kind == open_quote) {
    return "a string";
  }
  return fmt::format("`{}{}`", text.substr(0, longest), text.size() > longest ? "..." : "");
}

}  // namespace

Parser::Parser(Tree& tree, std::vector<Token> tokens, Diagnostics& diagnostics)
    : tree_(tree), diagnostics_(diagnostics), input_(std::move(tokens)) {
  const size_t room = input_.size() + input_.size() / 8;
  tree_.tokens.reserve(room);
  tree_.nodes.reserve(room);
  tree_.children.reserve(room);
}

uint32_t Parser::take_as(TokenKind meant) {
  input_[next_].kind = meant;
  return take();
}

void Parser::take_part(TokenKind first, TokenKind rest) {
  Token& whole = input_[next_];
  tree_.tokens.push_back(
      {first, whole.starts_line, whole.indentation, whole.begin, whole.begin + 1});
  whole = {rest, false, whole.indentation, whole.begin + 1, whole.end};
}

void Parser::join(size_t count, TokenKind meant) {
  const Token first = peek();
  next_ += count - 1;
  input_[next_] = {meant, first.starts_line, first.indentation, first.begin, peek().end};
}

bool Parser::accept(TokenKind wanted) {
  if (!at(wanted)) {
    return false;
  }
  take();
  return true;
}

bool Parser::accept_word(std::string_view word) {
  return at_word(word) && accept(name);
}

bool Parser::expect(TokenKind wanted, std::string_view what) {
  if (accept(wanted)) {
    return true;
  }
  expected(what);
  return false;
}

bool Parser::expect_name(std::string_view what) {
  const TokenKind after = peek(1).kind;
  const bool is_used_as_name = after == colon || after == assign || after == open_round ||
                               (previous().kind == dot && !peek().starts_line);
  if (is_keyword(kind()) && is_used_as_name) {
    fail(peek(), fmt::format("`{}` is a keyword, so it cannot be a name", text(peek())),
         "choose another name");
    input_[next_].kind = name;
  } else if (!at(name)) {
    expected(what);
  }
  return at(name);
}

void Parser::finish(const Mark& start, NodeKind made, uint32_t token) {
  uint32_t height = 0;
  const auto first_child = static_cast<uint32_t>(tree_.children.size());
  for (size_t index = start.stack; index < stack_.size(); ++index) {
    height = std::max(height, stack_[index].height);
    tree_.children.push_back(stack_[index].id);
  }
  // A list and the file cannot be errors, so room is left for them.
  if (height + 3 > deepest_nesting && made != NodeKind::list && made != NodeKind::file) {
    too_deep(start);
    return;
  }
  const NodeId id =
      tree_.nodes.add({made, 0, token, start.token, static_cast<uint32_t>(tree_.tokens.size()),
                       first_child, static_cast<uint32_t>(stack_.size() - start.stack)});
  stack_.resize(start.stack);
  stack_.push_back({id, height + 1});
  flag(NodeFlag::damaged, faults_ != start.faults);
}

void Parser::leaf(NodeKind made) {
  const Mark start = mark();
  take();
  finish(start, made);
}

void Parser::flag(NodeFlag flag, bool is_set) {
  if (is_set) {
    tree_.nodes[last_id()].flags |= 1U << static_cast<unsigned>(flag);
  }
}

void Parser::abandon(const Mark& start) {
  ++faults_;
  stack_.resize(start.stack);
  finish(start, NodeKind::error);
}

void Parser::too_deep(const Mark& start) {
  if (!std::exchange(was_too_deep_, true)) {
    is_recovering_ = false;
    fail(previous(), fmt::format("this code nests more than {} deep", deepest_nesting),
         "each operator, call or `else if` in a chain is a level; split it up");
  }
  start_recovering();
  abandon(start);
}

Diagnostic* Parser::report(uint32_t begin, uint32_t end, std::string_view message,
                           std::string_view help) {
  if (is_recovering_) {
    return nullptr;
  }
  return &diagnostics_.error({tree_.file, begin, end}, "{}", message).help(std::string(help));
}

void Parser::start_recovering() {
  ++faults_;
  is_recovering_ = true;
}

void Parser::complain(const Token& token, std::string_view message, std::string_view help) {
  report(token.begin, token.end, message, help);
}

void Parser::fail(const Token& token, std::string_view message, std::string_view help) {
  complain(token, message, help);
  start_recovering();
}

void Parser::expected(std::string_view what, std::string_view help) {
  const Token& found = peek();
  if (is_recovering_ || at(invalid)) {
    start_recovering();
    return;
  }
  if (const std::string_view habit = help_for_habit(*this); !habit.empty()) {
    help = habit;
  }
  const bool is_supplied = found.begin == found.end;
  if (at(stray)) {
    fail(found, fmt::format("this `{}` closes nothing", text(found)));
  } else if (at(open_curly) && is_supplied) {
    fail(found, "expected `{`", "a later `}` closes the lines that are indented below this one");
  } else if (is_supplied || (at_break() && next_ != item_start_)) {
    const uint32_t end = previous().end;
    report(end, end,
           fmt::format("expected {} after {}", what, describe(previous(), text(previous()))), help);
    start_recovering();
  } else {
    fail(found, fmt::format("expected {}, found {}", what, describe(found, text(found))), help);
  }
}

void Parser::missing(std::string_view what, std::string_view help) {
  const Mark start = mark();
  expected(what, help);
  abandon(start);
}

}  // namespace apsis::lang
